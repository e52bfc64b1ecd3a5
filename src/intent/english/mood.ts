import type { Clause } from './clauses.ts';
import { isRequestOpening } from './openings.ts';
import { hasClass, isInflected, isOneOf, isPastForm, startsObject, type Token } from './token.ts';

export type Mood = 'request' | 'refusal' | 'statement' | 'condition';

const MAX_OPENING_WORDS = 12;

/** `previousMood` is the mood of the preceding clause, which a base-form verb after "and" inherits. */
export function classifyMood(clause: Clause, previousMood: Mood | undefined, isQuestion: boolean): Mood {
  const { connective, body } = clause;
  const words = clause.opening.filter((token) => !hasClass(token, 'filler')).map(({ text }) => text);
  const openingText = words.slice(0, MAX_OPENING_WORDS).join(' ');
  if (hasClass(connective, 'exclusion')) return 'refusal';
  if (hasClass(connective, 'subordinator')) {
    return connective?.text === 'if' && /^(?:you|we) could/.test(openingText) ? 'request' : 'condition';
  }
  if (openingText === '') return classifyWithoutOpening(clause, previousMood, isQuestion);
  if (openingText === 'no') return classifyAfterNo(clause, previousMood);
  if (openingText === 'can i') return body[0]?.text === 'get' ? 'request' : 'statement';
  if (openingText === 'why') return 'statement';
  // "I want to be able to export" requests a feature, not an export.
  if (openingText.endsWith('to be able to')) return 'statement';
  if (isQuestion && !previousMood && (openingText === 'do' || openingText === 'have')) return 'statement';
  if (isCancellation(clause, openingText)) return 'refusal';
  const withoutInterjection = openingText.replace(/^no (?!need)/, '');
  const affirmative = withoutInterjection.replace(/(?:do )?\b(?:not|never|no)\b ?/, '').trim();
  if (!isRequestOpening(affirmative.replace(/^(?:i )?(?:think|guess) (?!about)/, ''))) return 'statement';
  const isNegated = affirmative !== withoutInterjection;
  // "Why don't you" and "couldn't we" are suggestions.
  if (!isNegated || /^why|not (?:you|we)/.test(openingText)) return applyNegativeVerb(body, 'request');
  return isRefusal(clause, openingText) ? applyNegativeVerb(body, 'refusal') : 'statement';
}

/** "No ship it" is a request without its comma, "no jobs are running" a statement, and "no screenshots" a refusal. */
function classifyAfterNo({ connective, body }: Clause, previousMood: Mood | undefined): Mood {
  if (hasClass(body[1], 'determiner', 'subject')) return 'request';
  if (hasFiniteVerb(body) || (previousMood === 'statement' && connective?.text === 'but')) return 'statement';
  return 'refusal';
}

/** "We won't ship" and "we're not shipping today" cancel a plan, whereas "we're not logging errors" is a complaint. */
function isCancellation({ opening, body }: Clause, openingText: string): boolean {
  if (!openingText.includes(' not')) return false;
  if (/^(?:we|i) (?:will not(?: be)?|(?:are|am) not (?:going to|gonna))$/.test(openingText)) return true;
  if (openingText !== 'we are not' && openingText !== 'i am not') return false;
  if (isOneOf(body[0], ['seeing', 'getting'])) return false;
  const planCues = ['today', 'tonight', 'yet', 'now', 'week', 'sprint', 'time', 'asking', 'ready'];
  return [...opening, ...body].some((token) => isOneOf(token, planCues));
}

/** Whether a negated opening is a refusal, unlike "can't", "not sure", "don't know", "not working", "don't just". */
function isRefusal({ opening, body }: Clause, openingText: string): boolean {
  const head = body[0];
  const headText = head?.text ?? '';
  const text = `${opening.map((token) => token.text).join(' ')} ${headText}`;
  if (/(?:can|could|does|is|are) not|not (?:sure|only|just (?!yet)|know|understand|see\b)/.test(text)) return false;
  if (openingText === 'never') return !isInflected(head);
  if (openingText === 'not') return !/(?:ing|ed)$/.test(headText) && !hasFiniteVerb(body);
  return true;
}

/** Inverts `mood` if the body starts with a negative verb such as "skip". "Don't bother" remains a refusal. */
function applyNegativeVerb([head, next]: Token[], mood: 'request' | 'refusal'): Mood {
  const isNegative =
    hasClass(head, 'negativeVerb') ||
    (head?.text === 'stop' && next?.text.endsWith('ing')) ||
    (head?.text === 'leave' && next?.text === 'out');
  if (!isNegative || (mood === 'refusal' && head?.text === 'bother')) return mood;
  return mood === 'request' ? 'refusal' : 'request';
}

/** A clause without an opening is an imperative, unless its first tokens are a subject. */
function classifyWithoutOpening(clause: Clause, previousMood: Mood | undefined, isQuestion: boolean): Mood {
  const { connective, opening, body } = clause;
  const head = body[0];
  if (!head || hasFiniteVerb(body)) return 'statement';
  if (previousMood && isOneOf(connective, ['and', 'or', 'nor', '+', '&'])) {
    if (previousMood === 'request') return head.text === 'that' ? 'statement' : applyNegativeVerb(body, 'request');
    if (previousMood !== 'refusal' || (opening.length === 0 && connective?.text !== 'and')) return previousMood;
  }
  if (hasClass(head, 'determiner')) {
    const isRequested = body.at(-1)?.text === 'please' || (previousMood === 'request' && isOneOf(head, ['a', 'an']));
    return isRequested && body.length <= 4 ? 'request' : 'statement';
  }
  if (hasClass(head, 'preposition')) return 'statement';
  // A parenthetical is an explanation, unless its verb is negative or has an object.
  if (connective?.text === '(' && !hasClass(head, 'negativeVerb') && !startsObject(body[1])) return 'statement';
  const isSingleWord = body.every((token) => token === head || hasClass(token, 'filler'));
  // "Did you change import, export and merge?" continues a list.
  const isListItem = isQuestion && previousMood === 'statement' && connective?.text === ',' && opening.length === 0;
  if (isSingleWord) return isPastForm(head) || isListItem ? 'statement' : 'request';
  // In a question, a clause after a statement is an imperative only if its verb has an object.
  const continuesStatement = isQuestion && previousMood === 'statement' && !hasClass(body[1], 'determiner', 'subject');
  return continuesStatement || isInflected(head) ? 'statement' : applyNegativeVerb(body, 'request');
}

/** Whether `body` starts with a subject and a finite verb: "build 12 is green", "the deploy failed". */
function hasFiniteVerb(body: Token[]): boolean {
  for (let index = 0; index < body.length; index++) {
    const token = body[index] as Token;
    if (hasClass(token, 'auxiliary')) return true;
    // After the second token, a past form is a participle: "list changes made today".
    if (hasClass(token, 'finiteVerb') && (index < 2 || token.text.endsWith('s'))) return true;
    if (index === 0) continue;
    // "Kim shipped it"
    if (index === 1 && isPastForm(token) && startsObject(body[2])) return true;
    if (hasClass(token, 'determiner', 'subject', 'preposition', 'interrogative')) return false;
    const endsPhrase = index === body.length - 1 || hasClass(body[index + 1], 'preposition', 'filler', 'determiner');
    const isVerb =
      hasClass(token, 'trouble') ||
      token.text === 'pass' ||
      (body.length === 2 && token.text.endsWith('ed') && !isOneOf(token, ['needed', 'required']));
    if (endsPhrase && isVerb && index < 3 && !hasClass(body[0], 'editVerb', 'negativeVerb')) return true;
  }
  return false;
}
