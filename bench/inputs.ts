import type { RuleInput } from '../src/rules/input.ts';
import type { Sandbox } from '../test/support/sandbox.ts';

const SYLLABLES = 'ba ko mi ru ze lo na pi gu te do fa wi se hu yo ra ni'.split(' ');
const KANA = [...'バコミルゼロナピグテドファセフヨラニ'];

/** A synthetic word that is unique to `number`, and occurs in no ordinary prompt. */
function createWord(number: number, alphabet: string[] = SYLLABLES): string {
  const mixed = (number * 7919) % alphabet.length ** 4;
  return [0, 1, 2, 3]
    .map((position) => alphabet[Math.floor(mixed / alphabet.length ** position) % alphabet.length])
    .join('');
}

const COMMON_KEYWORDS = [
  ['commit', 'push', 'コミット'],
  ['review', 'audit', 'レビュー'],
  ['test', 'e2e', 'テスト'],
  ['deploy', 'release', 'デプロイ'],
  ['translate', 'localise', '翻訳'],
];

export const getKeywords = (index: number): string[] => [
  ...(COMMON_KEYWORDS[index] ?? [createWord(index * 4), createWord(index * 4 + 1), createWord(index + 1, KANA)]),
  createWord(index * 4 + 2),
  `${createWord(index * 4 + 3)} step`,
];

/** Every rule has five `asks` keywords. Every fifth has a glob too, and every fifth a command. */
export function createRules(count: number): RuleInput[] {
  return Array.from({ length: count }, (_, index) => ({
    name: `skill-${index}`,
    description: `Rule number ${index} of the benchmark`,
    trigger: [
      { asks: getKeywords(index) },
      ...(index % 5 === 2 ? [{ files: `**/*.${createWord(index)}.ts` }] : []),
      ...(index % 5 === 3 ? [{ commands: `npx ${createWord(index)}` }] : []),
    ],
  }));
}

/** The path that the glob of rule `index` matches. */
export const getMatchingFile = (index: number): string => `src/a.${createWord(index)}.ts`;

/** A seeded generator of words from a vocabulary of 20,000, with a Zipf distribution. */
function createWordGenerator(): () => string {
  let seed = 1;
  return () => {
    seed = (seed * 48271) % 2147483647;
    return createWord(Math.floor(20_000 ** (seed / 2147483647)) + 50_000);
  };
}

/** Skills with a description of 30 words and a body of 600. */
export function writeSkills(sandbox: Sandbox, count: number): void {
  const getNextWord = createWordGenerator();
  const createSentences = (sentences: number): string =>
    Array.from({ length: sentences }, () => `${Array.from({ length: 10 }, getNextWord).join(' ')}.`).join(' ');
  for (let index = 0; index < count; index++) {
    sandbox.write(
      `.claude/skills/skill-${index}/SKILL.md`,
      `---\nname: skill-${index}\ndescription: ${createSentences(3)}\n---\n${createSentences(60)}\n`,
    );
  }
}

/** Prose in which no two lines are alike. One line in ten mentions a keyword, and one in five has a path or a quotation. */
export function createProse(length: number): string {
  const getNextWord = createWordGenerator();
  const extras = ['the last test', `src/${getNextWord()}/total.ts`, `"${getNextWord()} is not ${getNextWord()}"`];
  let text = '';
  for (let line = 0; text.length < length; line++) {
    text += `The ${getNextWord()} of the ${getNextWord()} was ${getNextWord()} in ${extras[line % 10] ?? getNextWord()}, and we had ${getNextWord()} with a ${getNextWord()}.\n`;
  }
  return text;
}

export function repeatToLength(length: number, unit: string): string {
  return unit.repeat(Math.ceil(length / Buffer.byteLength(unit)));
}

/** Each list fires a different rule in turn, since a skill is selected on only three prompts in a row. */
export const PROMPTS = {
  silent: ['Why does the cart page show the wrong total for discounted items?'],
  english: ['Fix the typo in the header, then commit it', 'Can you review the changes on this branch?'],
  japanese: ['ヘッダーの誤字を直してコミットして', 'このブランチの変更をレビューしてください'],
  long: ['Now commit it.', 'Please review it.'].map((request) => `${createProse(100_000)}\n${request}`),
};
