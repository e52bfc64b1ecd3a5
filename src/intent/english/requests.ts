import type { Clause } from './clauses.ts';
import { hasClass, isContentWord, isInflected, isOneOf, isPastForm, startsObject, type Token } from './token.ts';

/** A token in neither list is only mentioned. */
export interface TokensByIntent {
  requested: Token[];
  declined: Token[];
}

/** A location is modified by the request, like an object. An adjunct only describes. */
type Role = 'object' | 'location' | 'adjunct';

const MAX_NOUN_PHRASE_TOKENS = 6;

/** The verb and its objects are requested. A negated phrase is declined: "no images" in "add a page with no images". */
export function parseRequest({ opening, body }: Clause): TokensByIntent {
  const requested = [...opening];
  let verb = hasClass(body[0], 'determiner') ? undefined : body[0];
  let isObjectRequested = !isObjectReadOnly(body);
  let role: Role = 'object';
  let objectTokenCount = 0;
  for (const [index, token] of body.entries()) {
    const next = body[index + 1];
    if (token === verb) {
      const isModifier = hasClass(next, 'thing') && !hasClass(token, 'editVerb', 'consult') && body.length !== 2;
      if (!isModifier) requested.push(token);
    } else if (isOneOf(token, ['no', 'not'])) {
      const isComplaint = token.text === 'not' && isInflected(next);
      return { requested, declined: isComplaint ? [] : body.slice(index, index + 3) };
    } else if (startsPurposeClause(body, index, verb)) {
      verb = next;
      isObjectRequested = true;
      role = 'object';
      objectTokenCount = 0;
    } else if (endsRequest(token, objectTokenCount) || (objectTokenCount > 0 && startsRelativeClause(body, index))) {
      // "Make sure that it is published"
      if (isObjectRequested && isOneOf(token, ['is', 'are', 'be']) && next?.text.endsWith('ed')) requested.push(next);
      break;
    } else if (hasClass(token, 'preposition')) {
      if (objectTokenCount > 0 && !hasClass(body[index - 1], 'quantifier')) {
        role = introducesLocation(body, index, verb, role) ? 'location' : 'adjunct';
      }
    } else if (objectTokenCount > 1 && startsParticiplePhrase(token, next)) {
      role = 'adjunct';
    } else {
      if (!hasClass(token, 'filler')) objectTokenCount++;
      if (!isObjectRequested || role === 'adjunct') continue;
      // In a location, only the head noun is requested: "dialog" in "in the publish dialog".
      const modifiesLocation = role === 'location' && isContentWord(next) && !isInflected(next);
      // "For every release" states a general rule and requests no release.
      const isGeneric = isOneOf(body[index - 1], ['each', 'every']);
      if (!modifiesLocation && !isGeneric && !isCompoundModifier(body, index)) requested.push(token);
    }
  }
  return { requested, declined: [] };
}

/** Whether the verb only reads its object: "read the guide", "implement the design". */
function isObjectReadOnly([verb, next]: Token[]): boolean {
  return hasClass(verb, 'consult') || (verb?.text === 'implement' && isOneOf(next, ['the', 'this']));
}

/** An infinitive of purpose is also requested: "use the script to publish it". */
function startsPurposeClause(body: Token[], index: number, mainVerb: Token | undefined): boolean {
  const infinitive = body[index + 1];
  if (body[index]?.text !== 'to' || !isContentWord(infinitive)) return false;
  return startsObject(body[index + 2]) || (mainVerb?.text === 'use' && !isInflected(infinitive));
}

/** Whether `token` starts a description or a comparison, which requests nothing. */
function endsRequest(token: Token, objectTokenCount: number): boolean {
  if (token.text === 'that') return objectTokenCount > 0;
  if (token.text === 'it') return false;
  return hasClass(token, 'subject', 'auxiliary', 'interrogative') || isOneOf(token, ['like', 'as', 'against']);
}

/** Detects a relative clause without a pronoun: "fix the bug the audit found" requests no audit. */
function startsRelativeClause(body: Token[], index: number): boolean {
  if (!hasClass(body[index], 'determiner') || hasClass(body[index - 1], 'preposition', 'determiner')) return false;
  const verb = body[index + 2];
  return hasClass(verb, 'finiteVerb') || isPastForm(verb);
}

/** "Write a summary covering the outage" */
function startsParticiplePhrase(token: Token, next: Token | undefined): boolean {
  return token.text.endsWith('ing') && isInflected(token) && startsObject(next);
}

/** Whether the preposition `body[index]`, after a phrase with `previousRole`, introduces a location. */
function introducesLocation(body: Token[], index: number, verb: Token | undefined, previousRole: Role): boolean {
  const [preposition, determiner, adjective] = body.slice(index, index + 3);
  // "Move it to a new page" requests the page.
  if (isOneOf(determiner, ['a', 'an']) && isOneOf(adjective, ['new', 'separate', 'fresh'])) return true;
  if (isOneOf(preposition, ['in', 'into', 'inside'])) {
    // "Count the words in the title" only identifies the words.
    const modifiesNoun = body[index - 2]?.text === 'the' && preposition?.text === 'in' && determiner?.text === 'the';
    return hasClass(verb, 'editVerb') || !modifiesNoun;
  }
  if (previousRole !== 'object' && preposition?.text === 'from') return false;
  return hasClass(verb, 'editVerb') && isOneOf(preposition, ['to', 'from', 'with']);
}

/** Returns the tokens from `startIndex` to the end of the noun phrase, without compound modifiers. */
export function getNounPhrase(body: Token[], startIndex: number): Token[] {
  const phrase: Token[] = [];
  for (let index = startIndex; index < startIndex + MAX_NOUN_PHRASE_TOKENS; index++) {
    const token = body[index];
    if (!token || hasClass(token, 'preposition', 'auxiliary', 'subject', 'interrogative', 'finiteVerb')) break;
    if (!isCompoundModifier(body, index)) phrase.push(token);
  }
  return phrase;
}

/** Whether `body[index]` only modifies a head noun: "deploy" in "the deploy button". */
function isCompoundModifier(body: Token[], index: number): boolean {
  const next = body[index + 1];
  return hasClass(next, 'thing') || (isContentWord(next) && hasClass(body[index + 2], 'thing'));
}
