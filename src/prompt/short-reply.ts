import type { Prompt } from './prompt.ts';

const MAX_REPLY_LENGTH = 100;

/** Accepts an offer, unless a negation follows directly. */
const ACCEPTANCE =
  /^(?:(?:ok(?:ay)?|great|good|cool|nice|perfect|thanks|alright|please|now|so|では|じゃあ|了解です|いいね|okです|ok)[\s,.!、。]*)*(?:(?:y|yes+|yeah?|yep|yup|ya|sure|absolutely|definitely|of course|approved?|agreed?|confirm(?:ed)?|lgtm|go(?: ahead| for it| on|$)|proceed|continue$|carry on|make it so|please do|do (?:it|that|so|both|all|them)|let'?s (?:do (?:it|that|this|both)|go|proceed)|(?:sounds|looks) (?:good|great|right|fine)|that works|both|all(?: of them|$| \d))(?![\w'-]| not\b)|はい|okです|うん|ええ[、。]|お?願い(?!が)|おねがい|よろしく|頼[むみ]|どうぞ|それで|そのまま(?!に)|全部$|全て$|(?:そうして|やって|進めて|続けて|両方|承認|同意)(?![はもと]{0,2}(?:し?ない|し?ません|でき|いらな|不要|だめ|ダメ|やめ)))/;
/** Accepts an offer only if it is the whole reply. Before other text, it merely acknowledges. */
const ACKNOWLEDGMENT =
  /^(?:(?:ok(?:ay)?|k|alright|fine|great|good|perfect|correct|right|please|了解|いい[ねよ]?|良い|良さそう|よさそう|大丈夫|問題(?:ない|ありません)|おけ|オッケー|です[ねよ]?|👍|\+1)[\s,.!、。]*)+$/;
const CHOICE =
  /^(?:(?:yes|ok|let'?s|please|go with|do|option|the|just|では|じゃあ|案)[\s,、]*)*[(#[]?([1-9a-e]|first|second|third)(?:[)\].]|番目?|案)?(?: one| option)?(?:$|[,!、。でを]|\.(?!\w)| please)/;
const ORDINALS = ['first', 'second', 'third'];

/** Whether the prompt is a short reply that accepts an offer or chooses an option. */
export function isAffirmativeReply(prompt: Prompt): boolean {
  if (prompt.text.length > MAX_REPLY_LENGTH) return false;
  const text = prompt.normalized.lowercase.trim();
  return !text.endsWith('?') && (ACCEPTANCE.test(text) || ACKNOWLEDGMENT.test(text) || CHOICE.test(text));
}

/** The label of the list item that the reply chooses: a digit or a lowercase letter. */
export function findChoiceLabel(prompt: Prompt): string | undefined {
  const label = CHOICE.exec(prompt.normalized.lowercase.trim())?.[1];
  return label && ORDINALS.includes(label) ? `${ORDINALS.indexOf(label) + 1}` : label;
}
