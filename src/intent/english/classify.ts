import { type Clause, splitClauses } from './clauses.ts';
import { findComplaintTokens, findFailureTokens, hasTrailingRefusal } from './complaints.ts';
import { classifyMood, type Mood } from './mood.ts';
import { parseRequest, type TokensByIntent } from './requests.ts';
import { hasClass, isOneOf, type Token } from './token.ts';
import { tokenizeSentence } from './tokenizer.ts';

/** The number of clauses that are searched for the "or" that ends a list. */
const MAX_LIST_ITEMS = 6;

/** Returns the requested and the declined tokens of a lowercase sentence. */
export function classifyEnglishSentence(sentence: string): TokensByIntent {
  const requested: Token[] = [];
  const declined: Token[] = [];
  const clauses = splitClauses(tokenizeSentence(sentence));
  const isQuestion = sentence.endsWith('?');
  const isHeading = sentence.startsWith('#');
  let previousMood: Mood | undefined;
  clauses.forEach((clause, index) => {
    let mood = getInheritedMood(clauses, index, previousMood) ?? classifyMood(clause, previousMood, isQuestion);
    if (hasTrailingRefusal(clause, mood)) mood = 'refusal';
    if (mood === 'refusal') {
      declined.push(...clause.opening, ...clause.body);
    } else if (mood === 'statement') {
      requested.push(...findComplaintTokens(clause));
    } else if (mood === 'request' && !isHeading) {
      const request = parseRequest(clause);
      requested.push(...request.requested, ...findFailureTokens(clause.body));
      declined.push(...request.declined);
    }
    previousMood = mood;
  });
  return { requested, declined };
}

/** Returns the mood of `clauses[index]` if the preceding clause determines it. */
function getInheritedMood(clauses: Clause[], index: number, previousMood: Mood | undefined): Mood | undefined {
  const previous = clauses[index - 1];
  const clause = clauses[index];
  if (!previous || !clause) return undefined;
  const { connective, opening, body } = clause;
  if (connective?.text === 'without') {
    // "Don't stop without X" requests X, and "it fails without X" does not decline it.
    if (previousMood === 'refusal') return 'request';
    const followsQuestion = hasClass(previous.opening[0], 'interrogative', 'auxiliary');
    return previousMood === 'statement' && !followsQuestion ? 'statement' : undefined;
  }
  if (previousMood !== 'refusal' || opening.length > 0) return undefined;
  // A parenthetical phrase does not end a refusal that has no verb yet: "do not, for any reason, publish".
  const followsParenthetical = hasClass(previous.body[0], 'preposition');
  const refusal = followsParenthetical ? clauses[index - 2] : previous;
  if (refusal?.body.length === 0 && (followsParenthetical || hasClass(body[0], 'preposition'))) return 'refusal';
  // A refusal continues in "don't tag and publish" and "don't tag, sign or publish", but not in "don't tag, publish".
  if (connective?.text === 'and') return previous.body.length === 1 ? 'refusal' : undefined;
  const lastListItem = clauses
    .slice(index, index + MAX_LIST_ITEMS)
    .find((item) => item.connective?.text !== ',' || item.body.length > 2);
  return connective?.text === ',' && isOneOf(lastListItem?.connective, ['or', 'nor']) ? 'refusal' : undefined;
}
