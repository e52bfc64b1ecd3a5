import { getScript } from './script.ts';

/** For each godan ending: its a, i, e and o rows, and the start of its te, ta and contracted forms. */
// biome-ignore format: a compact table
const GODAN_ROWS: Record<string, string> = {
  う: 'わいえおっ', く: 'かきけこい', ぐ: 'がぎげごい', す: 'さしせそし', つ: 'たちてとっ', ぬ: 'なにねのん', ぶ: 'ばびべぼん',
  む: 'まみめもん', る: 'らりれろっ',
};
/** The last character of the root of an ichidan verb. */
const ICHIDAN_ROOT_ENDINGS = 'いきぎじちにびみりえけげせぜてでねべめれ見出着寝得来似';

/** Returns the conjugated forms of a verb or an i-adjective in dictionary form, longest first. */
export function getJapaneseConjugations(word: string): string[] | undefined {
  if (getScript(word, word.length - 1) !== 'hiragana') return undefined;
  const isSuruVerb = word.length > 3 && word.endsWith('する');
  const root = word.slice(0, isSuruVerb ? -2 : -1);
  // A root of one kana is too short to tell from other words.
  if (root.length < 2 && getScript(root, 0) !== 'han') return undefined;
  const endings = isSuruVerb
    ? 'する すれ すべ され させ せず せよ でき お願い し'.split(' ')
    : getEndings(root, word.slice(-1));
  if (endings.length === 0) return undefined;
  return [word, ...endings.map((ending) => root + ending)].sort((a, b) => b.length - a.length);
}

/** A bare continuative form is omitted, because it starts other words: 書き込み, 押し入れ. */
function getEndings(root: string, ending: string): string[] {
  if (ending === 'い') return getScript(root, root.length - 1) === 'han' ? ['く', 'かっ', 'けれ', 'すぎ'] : [];
  const [a, i, e, o, euphonic] = GODAN_ROWS[ending] ?? '';
  if (!e) return [];
  const teForms = 'ぐぬぶむ'.includes(ending) ? 'でだどじ' : 'てたとち';
  const endings = [
    ...Array.from('なずれせ', (next) => a + next),
    ...Array.from('たまなに、', (next) => i + next),
    ...Array.from(teForms, (next) => (root.endsWith('行') && ending === 'く' ? 'っ' : euphonic) + next),
    e,
    `${o}う`,
  ];
  const isIchidan = ending === 'る' && ICHIDAN_ROOT_ENDINGS.includes(root.slice(-1));
  return isIchidan ? [...endings, ...'てたまなずろとち、', 'よう', 'させ'] : endings;
}
