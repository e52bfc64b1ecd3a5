import { findKeyword } from '../prompt/find-keyword.ts';
import { parsePrompt } from '../prompt/prompt.ts';
import type { Trigger } from '../rules/rule.ts';
import type { Keyword } from '../text/keyword.ts';
import { isSuffixKeyword } from '../text/suffix-keyword.ts';
import { createLazyGetter } from '../util/values.ts';
import { createDiagnostic, type Diagnostic } from './diagnostic.ts';

/** Words that prompts mention about as often as they request them. */
// biome-ignore format: a compact word list
const getEverydayWords = createLazyGetter(() => new Set([
  'add', 'branch', 'bug', 'build', 'change', 'check', 'clean', 'code', 'commit', 'create', 'debug', 'delete', 'deploy',
  'design', 'doc', 'document', 'documentation', 'error', 'file', 'fix', 'help', 'issue', 'lint', 'log', 'make', 'merge',
  'plan', 'pr', 'pull', 'push', 'readme', 'refactor', 'release', 'remove', 'review', 'run', 'test', 'update', 'write',
  'エラー', 'コード', 'コミット', 'チェック', 'テスト', 'デプロイ', 'ドキュメント', 'バグ', 'ビルド', 'ファイル', 'プッシュ',
  'プラン', 'ブランチ', 'プルリク', 'マージ', 'リファクタ', 'リリース', 'レビュー', 'ログ', '確認', '計画', '更新', '作成',
  '削除', '修正', '設計', '追加', '変更',
]));

/** Nouns that requests for unrelated work also take as their object, each with a phrase that is specific. */
// biome-ignore format: a compact table
const getPhrasesByNoun = createLazyGetter(() => new Map([
  ['issue', 'create issue'], ['ticket', 'create ticket'], ['branch', 'delete branch'], ['file', 'rename file'],
  ['page', 'create page'], ['feature', 'add feature'], ['task', 'create task'], ['イシュー', 'イシュー 作成'],
  ['チケット', 'チケット 作成'], ['ブランチ', 'ブランチ 削除'], ['ファイル', 'ファイル 削除'],
]));

type Location = Pick<Diagnostic, 'file' | 'line'>;

/** The shortest text that `keyword` matches. */
export function createSampleText({ text }: Keyword): string {
  return (isSuffixKeyword(text) ? text.slice(1) : text).replace(/\*$/, 'qz');
}

export function checkKeywords(trigger: Trigger, file: string): Diagnostic[] {
  const location = { file, line: trigger.line };
  const contradiction = findKeywordContradiction(trigger) ?? findGlobContradiction(trigger);
  if (contradiction) {
    const message = `this trigger can never fire: ${contradiction}`;
    return [createDiagnostic('never-fires', { ...location, message, fix: 'remove it from one of the two lists' })];
  }
  const { required = [], any = [], asks, patterns, files, commands, tools } = trigger;
  // A broad keyword is harmless if another condition narrows the trigger.
  if (patterns ?? files ?? commands ?? tools) return [];
  if (asks) return required.length + any.length === 0 ? checkBareNouns(asks, location) : [];
  if (required.length === 0) return checkEverydayWords(any, 'any', location);
  return required.length === 1 && any.length === 0 ? checkEverydayWords(required, 'required', location) : [];
}

function checkEverydayWords(keywords: Keyword[], key: string, location: Location): Diagnostic[] {
  const quotedWords = keywords
    .filter(({ text }) => getEverydayWords().has(text.normalize('NFKC').toLowerCase().replace(/s$/, '')))
    .map(({ text }) => `"${text}"`);
  if (quotedWords.length === 0) return [];
  const message = `${quotedWords.join(', ')} alone under \`${key}\` will also fire on a mere mention`;
  return [createDiagnostic('everyday-word', { ...location, message, fix: 'put everyday words under `asks`' })];
}

function checkBareNouns(asks: Keyword[], location: Location): Diagnostic[] {
  for (const { text } of asks) {
    const phrase = getPhrasesByNoun().get(text.toLowerCase().replace(/(?<=ch)es$|s$/, ''));
    if (!phrase) continue;
    const message = `"${text}" alone under \`asks\` fires with any verb`;
    return [createDiagnostic('bare-noun', { ...location, message, fix: `add the verb, as in "${phrase}"` })];
  }
  return [];
}

function findKeywordContradiction({ required = [], any, asks, none = [] }: Trigger): string | undefined {
  const isExcluded = (keyword: Keyword): boolean =>
    none.some((exclusion) => findKeyword(parsePrompt(createSampleText(keyword)), exclusion, 'all'));
  const excludedKeyword = required.find(isExcluded);
  if (excludedKeyword) return `"${excludedKeyword.text}" is required, and \`none\` excludes it`;
  if (any?.every(isExcluded)) return '`none` excludes every keyword under `any`';
  if (asks?.every(isExcluded)) return '`none` excludes every keyword under `asks`';
  return undefined;
}

function findGlobContradiction({ files }: Trigger): string | undefined {
  if (!files) return undefined;
  const exclusions = files.filter(({ isNegated }) => isNegated).map(({ text }) => text.slice(1).replace(/^\.\//, ''));
  const isEmpty = files.every(
    ({ isNegated, text }) => isNegated || exclusions.some((exclusion) => includesGlob(exclusion, text)),
  );
  return isEmpty ? 'its ! globs exclude all that `files` includes' : undefined;
}

/** Whether `outer` equals `inner`, or matches a whole directory that contains it. */
function includesGlob(outer: string, inner: string): boolean {
  const directory = /^(.*\/|)\*\*(?:\/\*)?$/.exec(outer)?.[1];
  return outer === inner || (directory !== undefined && inner.startsWith(directory));
}
