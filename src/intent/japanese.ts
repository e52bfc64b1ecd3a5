import { createLazyGetter } from '../util/values.ts';
import type { Intent } from './intent.ts';

type Ending = 'request' | 'refusal' | 'failure' | 'statement' | 'conjunctive' | 'none';

/**
 * Japanese is verb-final, so the first ending after a keyword determines its intent. If two rows match at the same
 * offset, the earlier row takes precedence.
 */
const ENDINGS: [Ending, string][] = [
  // A double negation is a request.
  [
    'request',
    '(?:忘れ|飛ばさ|省か|サボら|(?:スキップ|省略|遠慮)[しせ])(?:ないで|ず|ないよう)|しないと|なきゃ|なくちゃ|なければ(?:な|い)',
  ],
  [
    'refusal',
    'ないで(?!す|しょ)|なくて?も?(?:いい|良い|よい|ok|大丈夫|構|かま|結構)(?![のん]?(?:です)?[か?])|(?:不要|いらない|要らない|無用)(?![な?]|か(?!ら)|ですか)|[い要]りません(?!か)|' +
      '必要[はも]?(?:ない|無い|なし|ありません)(?!\\?|か(?!ら)|ですか)|んといて|[せらか]んで(?:も?ええ|いい)|[い要]らん|までも(?:ない|ありま)|には及[ばび]|せず|ずに|(?:なし|無し|抜き)(?:で|に|$)|禁止|やめ[てとよま]|後回し|見送|保留|控えて|避けて|遠慮(?![なは])|対象外|中止(?!され)|すんな|しない(?:[方ほ]う?が|方針|予定)|' +
      '(?:スキップ|省略)(?!され)|飛ばして|省いて|ないこと$|しないよう|するな(?![らどん])|(?:ちゃ|ては)(?:だめ|ダメ|駄目|いけ)|[しっ]て[ほ欲]しくな|たくな|(?:では|じゃ)なく|以外|' +
      '^は(?:まだ|もう|今回?は)?(?:ng|結構|いいや|いいから|いいです$|[後あ]と?で|待って)|(?:しない|しません|やらない|やりません)(?:よ|から|$)',
  ],
  [
    'failure',
    '落ち|失敗|こけ|コケ|壊れ|エラー[がにでだ]|おかし|古[いく]|にくい|づらい|遅[いす]|うまく[い行]か|止まっ|抜けて|漏れて|間違|[通動終足でき][らかわりき]{1,2}(?:な[いく]|ません)(?![か?])|^が(?:まだ)?(?:ない|無い|ありません)|不足',
  ],
  [
    'request',
    'お?願い|おねがい|よろ|頼[むみん]|くださ|下さ|ちょうだい|ましょ|[しせめけえべ]よう(?!と)|[ろこそおも]う(?:か|よ|$)|しよっ?か|[しりきいえめけせみ]たい(?![なに])|[ほ欲]しい|' +
      'しろ|せよ|なさい|ること$|[方ほ]う?が[い良よ]|必要(?:があ|です|だ|なので|$)|[てで](?:くれ|もら|貰|いただ|頂)(?![たて]|ました|[っい][たて])|しとい|れば[い良よ]い(?!ですか|の|[か?])|できますか|(?:でき|[直出]せ)る\\?|ませんか',
  ],
  [
    'statement',
    '済|され[たてるま](?!よう)|させた(?![いら])|[てで](?:い?[るたな]|い?ま[すし]|あ[るり])|[しっいんれえきけめ][ただ](?!け|ん[^でだ]|上で|うえで)|です|でしょ|だ[とよねがろ]|[なれけ][らば]|場合|とき|(?:る|^の?)(?:前|時|際|と(?=[^か]))|' +
      'ので|けど|のか|[るの]\\?|ますか|^(?:って|とは|の?後|します|完了|終了|成功|を(?:参考|もと|[元基]に))|て(?:くれ|もらっ)|ていく|について|によ[るれっ]|通り|どおり',
  ],
  [
    'conjunctive',
    '(?:[しっいえけせめれべげねりきみ見出来]て|^て|んで|^いで)(?!い?[るたな]|い?ま[すし]|あ[るり]|くれ[てた]|もらった|いく|は|から[^、,]{1,6}[いた]$)|した(?:上|うえ)で|[しり](?=[、,])',
  ],
  ['none', '$'],
];

/** Verbs that read their object and do not modify it. */
const READ_ONLY_VERB =
  /(?:見|み|見せ|読ん?|教え|説明し?|確認し?|表示し?|調べ|探し?|参[考照]に?し?|従っ?|沿っ?|基づい?|要約し?|比較し?)[をおてで]*$/;
/** Head nouns of compounds in which the keyword is only a modifier: デプロイボタン. */
const COMPOUND_HEAD =
  /^ ?の?(?:コメント|指摘|履歴|結果|ボタン|画面|機能|欄|一覧|番号|スキル|フック|ブランチ|通知|アプリ|環境|アカウント|ページ|タブ|アイコン|方法|仕方|やり方|[用者数済先中])/;
/** A subject that shows that the user, not the model, performs the action. */
const FIRST_PERSON_SUBJECT = /(?:私|僕|俺|自分|こちら|こっち|人間)[がで]/;
/** Between a keyword and a refusal, these show that the refusal has a different object. */
const DIFFERENT_OBJECT = /^[^をはも]*(?:が|[前後時中]に)|^で(?:は|[^ぁ-ん])|する[^ぁ-ん必]|[、,].{6}/;
/** Endings of declarative and interrogative sentences, as opposed to imperatives. */
const NON_IMPERATIVE_ENDING = /(?:[ただるは]|です|ます|ない|ません)(?:[よねかのなん]|です|けど|が)*\??$/;
/** Polite forms that make such a sentence a request. */
const POLITE_REQUEST = /くれ|もら|いただ|[ほ欲]しい|たい|お願い|^も?(?:いい|良い|大丈夫|ok)/;
/** After an adjective, this makes it a modifier: 保存できないファイル. */
const NOUN_START = /^[a-zァ-ー]/;
const CONDITIONAL = /^.{0,3}(?:たら|場合|れば|なら)/;
/** "Without X" followed by a refusal requests X: 確認せずに出さないで. */
const WITHOUT_ENDING = /^(?:せず|ずに|なしで)/;
const FOLLOWING_REFUSAL = /^[^、,て]{1,12}(?:ないで|禁止|るな)/;
/** A short noun phrase without an ending is an imperative (資料作成, デプロイで), except in a heading, a description or a parenthetical. */
const NOMINAL_IMPERATIVE = /^(?:[^ぁ-ん?「」[\]]|[とをも]|だけ|まで|の(?!.*の)){0,14}(?:で|する)?$/;
const HEADING_OR_DESCRIPTION = /^#|[はが].*[のた]$|.\([^)]*$/;
/** An auxiliary verb before a refusal, which would otherwise read as a request: してもらわなくていい. */
const NEGATED_AUXILIARY =
  /[てで](?:もら|くれ|いただ|頂|お|み)[わかうくいきる]?(?=なくて|ないで|必要[はも]?(?:な|無|ありません)|たくな|のは(?:やめ|不要))/;
/** Distances from the keyword, in characters. */
const MAX_VERB_DISTANCE = 30;
const MAX_FAILURE_DISTANCE = 12;

/** One group per row of `ENDINGS`. No ending starts with ASCII or a bracket, so the lookahead rejects those quickly. */
const getEndingPattern = createLazyGetter(
  () => new RegExp(`(?![ -~「」])(?:${ENDINGS.map(([, cues]) => `(${cues})`).join('|')})`),
);

/** Returns the intent of a keyword, given the text that precedes and follows it. */
export function classifyJapaneseIntent(preceding: string, following: string): Intent {
  const after = getRestOfSentence(following).replace(NEGATED_AUXILIARY, '');
  const match = getEndingPattern().exec(after);
  if (!match) return 'mentioned';
  const endingText = match[0];
  // The group that matched is the first whose text equals the whole match.
  const groupNumber = match.indexOf(endingText, 1);
  const ending = ENDINGS[groupNumber - 1]?.[0];
  const beforeEnding = after.slice(0, match.index);
  const afterEnding = after.slice(match.index + endingText.length);
  if (ending === 'refusal') {
    if (WITHOUT_ENDING.test(endingText) && FOLLOWING_REFUSAL.test(afterEnding)) return 'requested';
    return DIFFERENT_OBJECT.test(beforeEnding) ? 'mentioned' : 'declined';
  }
  if (ending === 'statement' || beforeEnding.length > MAX_VERB_DISTANCE || COMPOUND_HEAD.test(after))
    return 'mentioned';
  if (ending === 'failure') {
    const isReport = !CONDITIONAL.test(afterEnding) && !(endingText.endsWith('ない') && NOUN_START.test(afterEnding));
    return beforeEnding.length <= MAX_FAILURE_DISTANCE && isReport ? 'requested' : 'mentioned';
  }
  const clausePrefix = preceding.slice(preceding.search(/[^。、,!?\n]*$/));
  const verbPhrase = ending === 'conjunctive' ? beforeEnding + endingText : beforeEnding;
  if (FIRST_PERSON_SUBJECT.test(clausePrefix + beforeEnding) || READ_ONLY_VERB.test(verbPhrase)) return 'mentioned';
  if (ending === 'conjunctive')
    return NON_IMPERATIVE_ENDING.test(afterEnding) && !POLITE_REQUEST.test(afterEnding) ? 'mentioned' : 'requested';
  if (ending === 'request') return 'requested';
  return NOMINAL_IMPERATIVE.test(after) && !HEADING_OR_DESCRIPTION.test(clausePrefix) ? 'requested' : 'mentioned';
}

/** Omits parentheticals. After を、 a long phrase separates the object from its verb, so only the end is returned. */
function getRestOfSentence(text: string): string {
  const rest = text.replace(/\([^()]*\)/g, '');
  const end = rest.search(/[。!?\n()]|\.(?: |$)|$/);
  const sentence = rest.slice(0, rest[end] === '?' ? end + 1 : end).trim();
  return sentence.startsWith('を、') ? sentence.slice(-12) : sentence;
}
