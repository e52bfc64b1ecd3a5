import { createLazyGetter } from '../../util/values.ts';

/** An opening that starts with one of these is a request, whatever function words follow. */
// biome-ignore format: a compact word list
const getRequestPrefixes = createLazyGetter(() => new Set([
  'can you', 'could you', 'would you', 'will you', 'can we', 'could we', 'shall we', 'do you think you can',
  'do you mind', 'are you able', 'lets', 'let us', 'we should', 'we must', 'we need', 'we want', 'we have to',
  'we will need', 'we will want', 'we would like', 'you should', 'you must', 'you need', 'you have to', 'you will need',
  'you can', 'you could', 'you may', 'do you want to', 'you might want', 'we are time', 'you are time', 'you gotta',
  'i want', 'i need', 'i have to', 'i am trying', 'i would like', 'i would love', 'i would suggest',
  'i would recommend', 'i suggest', 'i recommend', 'it would be', 'it might be', 'it may be', 'it is time',
  'it is worth', 'it is better', 'it is best', 'is it possible', 'it needs', 'there is need', 'i would rather',
  'i would prefer', 'ensure', 'we are going to need', 'we gotta', 'wanna', 'gotta', 'how about', 'what about',
  'would be', 'might be', 'would like', 'go', 'try', 'start', 'begin', 'keep', 'finish', 'help', 'consider',
  'think about', 'remember', 'feel', 'time', 'need', 'needs', 'want', 'better', 'must', 'mind',
]));

/** These openings are a request only when the main verb follows directly. */
// biome-ignore format: a compact word list
const getExactRequestOpenings = createLazyGetter(() => new Set([
  '', 'i would', 'we can', 'could', 'to', 'why', 'why you', 'why we', 'do', 'do me', 'have', 'have to', 'be to',
]));

/** Whether `opening`, a clause's space-separated opening without fillers or negation, introduces a request. */
export function isRequestOpening(opening: string): boolean {
  if (getExactRequestOpenings().has(opening)) return true;
  const words = opening.split(' ');
  return words.some((_, index) => getRequestPrefixes().has(words.slice(0, index + 1).join(' ')));
}
