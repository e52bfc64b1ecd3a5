import { normalizeText } from '../text/normalize.ts';
import { getRequestText } from './hits.ts';
import type { Prompt } from './prompt.ts';
import { findChoiceLabel } from './short-reply.ts';

/** An offer is at the end of a message: within this many characters, and this many sentences. */
const MAX_TAIL_LENGTH = 1500;
const MAX_SENTENCE_COUNT = 4;

const LIST_ITEM = /^(?:[-*•] +)?(?:(?:option )?[([]?([1-9a-e])[.):\]]\s+|[-*•] +)(.+)/i;
/** The words before what is offered. */
const ENGLISH_OFFER =
  /\b(?:(?:shall|should|may|can) (?:i|we)|(?:want|like|need|prefer)(?: for)? (?:me |us )?to|(?:ready|ok|okay|good|approve|safe|happy|time)(?: for me)? to|(?:would you like|do you want|want|how about)(?= an? )|i(?: can| could|'ll| will|'d (?:suggest|recommend))|(?=proceed|continue|go ahead))\b ?(.*)/i;
/** Words that only announce the start of the offered work. */
const START_PHRASE =
  /\b(?:go ahead and |also |now )|\b(?:proceed|continue|go ahead|move|start|starting|begin)(?: on)? (with|to|into)(?: step \d+)? /gi;
/** An offer that refers to the preceding sentence. */
const ANAPHORIC_OFFER =
  /^(?:proceed|continue|go ahead|do (?:it|that|this|so|either|both)|進め|続け)(?: with (?:that|this|it))?(?: now)?(?:たい)?\W*$/i;
/** The polite endings of a Japanese offer or announcement. */
const JAPANESE_OFFER =
  /(?:(?:ます|ましょう)(?:か|ね)?|(?<=[てで])も?(?:よい|良い|いい|よろしい|大丈夫|ok)(?:です|でしょう)?か?)[?。]?$/i;
const ALTERNATIVE = /,? or (?:would|do|should|shall|is|are)\b.*|, or .*|(?:、|\s)?(?:それとも|あるいは).*/i;

/** What `reply` accepts from the end of `previousReply`, rewritten as a request. */
export function extractAcceptedOffer(previousReply: string, reply: Prompt): string | undefined {
  const tail = normalizeText(previousReply.slice(-MAX_TAIL_LENGTH)).cased.replaceAll('**', '');
  // A menu may be inside a code block; a question that is inside one is code.
  const offers =
    findChosenItems(splitTextLines(tail), reply) ?? findOffers(splitTextLines(tail.replace(/^```.*?^```/gms, '')));
  return removeDeclinedWords(offers.join('\n'), reply) || undefined;
}

/** The trimmed lines, except table rows and lines without a letter. */
function splitTextLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line) && line[0] !== '|');
}

/** The items of the last list that `reply` chooses. Undefined if it makes no choice. */
function findChosenItems(lines: string[], reply: Prompt): string[] | undefined {
  const label = findChoiceLabel(reply);
  const items = lines.map((line) => LIST_ITEM.exec(line));
  const formatItem = (item: RegExpExecArray | null | undefined): string =>
    (item?.[2] ?? '').replace(/ [-—–] .*|\?$/, '');
  if (label) return [formatItem(items.findLast((item) => item?.[1]?.toLowerCase() === label))];
  if (!/\b(?:both|all)\b|全部|全て|両方/.test(reply.normalized.lowercase)) return undefined;
  const end = items.findLastIndex(Boolean) + 1;
  const start = items.slice(0, end).findLastIndex((item) => !item) + 1;
  return [...items.slice(start, end).map(formatItem), ...findOffers(lines)];
}

function findOffers(lines: string[]): string[] {
  // The options of a yes-or-no menu follow its question.
  const proseLines = lines.filter((line) => !LIST_ITEM.test(line) || line.endsWith('?'));
  const sentences = proseLines
    .flatMap((line) => line.split(/(?<=[.?!]) +(?=[A-Z])|(?<=[。?])(?=[^ -~])/))
    .slice(-MAX_SENTENCE_COUNT);
  const offers: string[] = [];
  let needsAntecedent = true;
  for (const [index, sentence] of [...sentences.entries()].reverse()) {
    // Before the last question, only the sentence that it refers to counts.
    if (!needsAntecedent) break;
    const offer = rewriteAsRequest(sentence);
    if (offer === undefined || /^(?:or|それとも|あるいは)/i.test(sentence)) continue;
    if (ANAPHORIC_OFFER.test(offer)) continue;
    offers.unshift(offer);
    needsAntecedent = !sentence.endsWith('?') && sentences.slice(0, index).some((other) => other.endsWith('?'));
  }
  return offers;
}

/** Undefined if `sentence` is no offer. Of two alternatives, a "yes" accepts the first. */
function rewriteAsRequest(sentence: string): string | undefined {
  const text = sentence.replace(ALTERNATIVE, '');
  if (JAPANESE_OFFER.test(text))
    return text.replace(JAPANESE_OFFER, (ending) => (ending.startsWith('ま') ? 'たい' : 'ください'));
  return ENGLISH_OFFER.exec(text)?.[1]
    ?.replace(START_PHRASE, (_, preposition) => (preposition ? 'run ' : ''))
    .replace(/^(?=an? )/, 'make ')
    .replace(/\?.*/, '');
}

/** "Yes, but don't push" does not accept the push. */
function removeDeclinedWords(offer: string, reply: Prompt): string {
  const acceptedText = getRequestText(reply);
  let result = offer;
  for (const { 0: word, index } of reply.normalized.lowercase.matchAll(/[a-z]{2,}|[ァ-ー]{2,}|[一-鿿]{2,}/g)) {
    if (acceptedText[index] !== ' ') continue;
    result = result.replace(
      new RegExp(`(?<![a-z])${word.replace(/(?<=.{3})(?:ing|s)$/, '')}[a-z]{0,4}(?![a-z])`, 'gi'),
      'it',
    );
  }
  return result.trim();
}
