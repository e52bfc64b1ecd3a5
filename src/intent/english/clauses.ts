import { hasClass, isContentWord, isInflected, isOneOf, isPastForm, startsObject, type Token } from './token.ts';

/** In "and could you please deploy the API", the three parts are "and", "could you please" and "deploy the API". */
export interface Clause {
  /** The conjunction or punctuation before the clause. */
  connective: Token | undefined;
  /** The leading function words. */
  opening: Token[];
  /** The remaining tokens. In an imperative, the first is the verb. */
  body: Token[];
}

/** Word pairs that start a request even when no punctuation precedes them. */
const REQUEST_BIGRAM =
  /^(?:(?:can|could|would) (?:you|we)|(?:we|you|i) (?:need|should|want)|do not|no need|it (?:might|would)|(?:please|lets|just) \w+)$/;
/** After a body of more tokens than this, a base-form verb does not start a new clause. */
const MAX_TOKENS_BEFORE_IMPERATIVE = 6;

export function splitClauses(tokens: Token[]): Clause[] {
  let clause: Clause = { connective: undefined, opening: [], body: [] };
  const clauses = [clause];
  tokens.forEach((token, index) => {
    const isConnective = hasClass(token, 'coordinator', 'subordinator', 'exclusion');
    const isEmpty = clause.opening.length + clause.body.length === 0;
    const next = tokens[index + 1];
    if (!isEmpty && (isConnective || startsRequest(clause, token, next) || startsImperative(clause, token, next))) {
      clause = { connective: undefined, opening: [], body: [] };
      clauses.push(clause);
    }
    if (isConnective) {
      // Keep the most informative of consecutive connectives: "and" in ", and then", and "if" in "and if".
      if (!clause.connective || clause.connective.text.length === 1 || !hasClass(token, 'coordinator')) {
        clause.connective = token;
      }
    } else if (clause.body.length === 0 && isOpeningWord(token)) {
      clause.opening.push(token);
    } else {
      clause.body.push(token);
    }
  });
  return clauses;
}

function isOpeningWord(token: Token): boolean {
  return hasClass(token, 'filler', 'subject', 'auxiliary', 'preverbal', 'interrogative');
}

/** Whether `token` starts a request in a run-on sentence: "can" in "the header is too tall can you fix it". */
function startsRequest({ body }: Clause, token: Token, next: Token | undefined): boolean {
  const previous = body.at(-1);
  if (!previous || !next || !hasClass(token, 'auxiliary', 'subject', 'preverbal', 'filler')) return false;
  if (hasClass(previous, 'interrogative', 'auxiliary')) return false;
  // In "the jobs do not start" and "the job just hangs", the token continues the clause of its subject.
  if (token.text === 'do') {
    if (previous.text.endsWith('s') || hasClass(previous, 'subject') || previous.text === 'that') return false;
  }
  if (token.text === 'just' && (!isContentWord(next) || isInflected(next))) return false;
  return REQUEST_BIGRAM.test(`${token.text} ${next.text}`);
}

/** Whether `token` is a base-form verb that follows a complete phrase or clause without punctuation. */
function startsImperative({ connective, opening, body }: Clause, token: Token, next: Token | undefined): boolean {
  if (body.length > MAX_TOKENS_BEFORE_IMPERATIVE) return false;
  if (!(isContentWord(token) || hasClass(token, 'editVerb')) || isInflected(token)) return false;
  const previous = body.at(-1);
  const hasObject = startsObject(next);
  // "your task is to ship it"
  if (previous?.text === 'to') {
    return body.at(-2)?.text === 'is' && isOneOf(body.at(-3), ['task', 'job', 'goal', 'step']);
  }
  // "after that ship"
  if (hasClass(previous, 'determiner')) {
    return hasClass(connective, 'subordinator') && previous?.text === 'that' && body.length === 1;
  }
  // "when done ship", "before leaving run the script"
  if (hasClass(connective, 'subordinator')) {
    if (hasClass(previous ?? opening.at(-1), 'completion')) return true;
    return hasObject && opening.length === 0 && body.length === 1;
  }
  // "in the guide add a page"
  if (opening.length === 0 && hasClass(body[0], 'preposition')) {
    return hasObject && hasClass(token, 'editVerb') && isContentWord(previous);
  }
  // Most tokens show no sign of being a verb, so return before scanning the clause.
  const followsTransition = isOneOf(previous, ['now', 'thanks']);
  if (!hasObject && !followsTransition) return false;
  const preceding = [...opening, ...body].filter((candidate) => !hasClass(candidate, 'filler'));
  if (preceding.some(isCausativeOrPerceptionVerb)) return false;
  // "looks good to me ship it"
  if (hasObject && (hasClass(previous, 'completion', 'finiteVerb') || hasClass(body[0], 'finiteVerb'))) return true;
  // "it is ready now ship"
  if (followsTransition) return isCompleteStatement(preceding);
  // "i moved the files ship them". A content word before a determiner is not enough, because it may be a noun.
  const isVerb = isOneOf(next, ['it', 'them']) || hasClass(token, 'editVerb');
  return isVerb && !preceding.some(isModalOrDo) && isCompleteStatement(preceding);
}

/** These verbs take a bare infinitive in the same clause: "I saw the job ship it". */
function isCausativeOrPerceptionVerb(token: Token): boolean {
  return isOneOf(token, ['saw', 'see', 'seen', 'watched', 'makes', 'had', 'helped']);
}

/** These auxiliaries take a bare infinitive in the same clause: "we must not force push it". */
function isModalOrDo(token: Token): boolean {
  const isDo = isOneOf(token, ['do', 'does', 'did']);
  return isDo || isOneOf(token, ['can', 'could', 'will', 'would', 'shall', 'should', 'must', 'may', 'might']);
}

/** Whether `tokens` have a subject and a finite verb, and no word that requires another verb. */
function isCompleteStatement(tokens: Token[]): boolean {
  const last = tokens.at(-1);
  const requiresVerb = tokens.some((token) => hasClass(token, 'interrogative', 'preverbal') && token.text !== 'not');
  const isTruncated = hasClass(last, 'auxiliary', 'preverbal', 'determiner', 'subject') && last?.text !== 'it';
  if (hasClass(tokens[0], 'auxiliary') || requiresVerb || isTruncated) return false;
  return tokens.some((token, index) => {
    if (index === 0) return false;
    return hasClass(token, 'auxiliary', 'finiteVerb') || (hasClass(tokens[index - 1], 'subject') && isPastForm(token));
  });
}
