import type { Clause } from './clauses.ts';
import type { Mood } from './mood.ts';
import { getNounPhrase } from './requests.ts';
import { hasClass, isOneOf, type Token } from './token.ts';

/** Predicates that decline their subject. */
const REFUSAL_PREDICATE =
  /not (?:need|be needed|necessary|require|wanted|allowed)|(?:is|are) unnecessary|can (?:wait|be skipped)|out of scope|you not to|off (?:the table|limits)|is forbidden/;
/** Complements that make "leave X" a refusal. */
const LEAVE_COMPLEMENT = / (?:alone|for later|as is|untouched|to me) /;
/** Predicates that imply a request for work on their subject. */
const COMPLAINT_PREDICATE =
  / needs? |should (?:mention|say|cover|explain)|would (?:help|be (?:nice|good|great))|is (?:needed|required)|out of date|tim(?:es|ed|ing) out|not (?:work|pass|run|build|start|compil|load|finish|go|match)/;

/** Whether the clause declines a noun that precedes the cue: "a summary is not needed", "leave the cache alone". */
export function hasTrailingRefusal(clause: Clause, mood: Mood): boolean {
  if (mood === 'request') return clause.body[0]?.text === 'leave' && LEAVE_COMPLEMENT.test(formatClause(clause));
  return mood === 'statement' && REFUSAL_PREDICATE.test(formatClause(clause));
}

/** Returns the tokens that a statement requests indirectly, by reporting a failure or a need. */
export function findComplaintTokens(clause: Clause): Token[] {
  const { opening, body } = clause;
  const text = formatClause(clause);
  if (/^ (?:(?:i |we )?(?:can|could) not|there (?:is|are) no) /.test(text)) return getNounPhrase(body, 0);
  const participles = body.filter((_, index) => isRequiredPassive(body, index));
  const reportsFailure = body.some((token) => hasClass(token, 'trouble'));
  if (participles.length === 0 && !reportsFailure && !COMPLAINT_PREDICATE.test(text)) return [];
  const startsWithSubject = !hasClass(opening[0], 'auxiliary') && !opening.some((token) => hasClass(token, 'subject'));
  const subject = startsWithSubject ? getNounPhrase(body, 0) : [];
  return [...subject, ...participles, ...findFailureTokens(body)];
}

/** Whether `body[index]` is a passive participle after a modal of obligation: "these should be translated". */
function isRequiredPassive(body: Token[], index: number): boolean {
  if (!body[index]?.text.endsWith('ed')) return false;
  return body[index - 1]?.text === 'be' && isOneOf(body[index - 2], ['should', 'must', 'to']);
}

/** Returns the tokens adjacent to a failure word or "needs": "build errors", "fails to build", "needs a build". */
export function findFailureTokens(body: Token[]): Token[] {
  return body.flatMap((token, index) => {
    if (!hasClass(token, 'trouble') && token.text !== 'needs') return [];
    const subject = hasClass(body[index - 1], 'auxiliary') ? body[index - 2] : body[index - 1];
    const hasPreposition = isOneOf(body[index + 1], ['to', 'on', 'at', 'during', 'with']);
    const complement = getNounPhrase(body, hasPreposition ? index + 2 : index + 1);
    return subject ? [...complement, subject] : complement;
  });
}

/** Joins the tokens around the start of the body, without fillers, with a space on both sides of each. */
function formatClause({ opening, body }: Clause): string {
  let text = ' ';
  for (const token of opening.slice(-4).concat(body.slice(0, 16))) {
    if (!hasClass(token, 'filler')) text += `${token.text} `;
  }
  return text;
}
