import { createLazyGetter } from '../../util/values.ts';

/** The lexicon by word class. Any other word is a content word: a verb or a noun, depending on its position. */
function listWordsByClass() {
  // biome-ignore format: one word per line would take 500 lines
  return {
    /** Discourse markers and adverbs, which do not affect the intent of a clause. */
    filler: [
      'ok', 'okay', 'k', 'yes', 'yeah', 'yep', 'yup', 'sure', 'alright', 'right', 'well', 'oh', 'ah', 'hm', 'hmm',
      'hey', 'hi', 'cool', 'great', 'good', 'nice', 'perfect', 'awesome', 'thanks', 'lgtm', 'please', 'kindly', 'now',
      'just', 'also', 'first', 'next', 'finally', 'lastly', 'again', 'maybe', 'perhaps', 'probably', 'actually',
      'really', 'quickly', 'simply', 'carefully', 'definitely', 'always', 'still', 'already', 'currently', 'only',
      'even', 'ever', 'anyway', 'btw', 'otherwise', 'afterwards', 'instead', 'too', 'yet', 'here', 'today', 'lol',
      'nah', 'nope', 'yo', 'um', 'uh', 'fyi', 'thx', 'hello', 'sorry', 'absolutely', 'basically', 'honestly',
    ],
    subject: ['i', 'we', 'you', 'he', 'she', 'they', 'it', 'there', 'someone'],
    auxiliary: [
      'am', 'is', 'are', 'was', 'were', 'be', 'been', 'do', 'does', 'did', 'have', 'has', 'had', 'can', 'could', 'will',
      'would', 'shall', 'should', 'must', 'may', 'might',
    ],
    /** Words that precede the main verb: "I'd like you to try to". */
    preverbal: [
      'not', 'no', 'never', 'to', 'let', 'lets', 'us', 'me', 'want', 'wanna', 'gotta', 'rather', 'prefer', 'need',
      'needs', 'like', 'love', 'going', 'gonna', 'go', 'ahead', 'try', 'start', 'begin', 'keep', 'finish', 'ensure',
      'help', 'consider', 'suggest', 'recommend', 'remember', 'mind', 'feel', 'free', 'time', 'worth', 'better', 'best',
      'possible', 'able', 'think', 'guess', 'about', 'way',
    ],
    interrogative: ['what', 'why', 'how', 'which', 'who', 'where', 'whats'],
    determiner: [
      'a', 'an', 'the', 'this', 'that', 'these', 'those', 'my', 'our', 'your', 'his', 'her', 'their', 'its', 'some',
      'any', 'all', 'each', 'every', 'both', 'another', 'more', 'few', 'same', 'other', 'one', 'user', 'claude',
      'two', 'three', 'several', 'many',
    ],
    /** The noun after a quantifier and "of" is still the direct object: "add a couple of pages". */
    quantifier: [
      'all', 'some', 'both', 'any', 'each', 'one', 'rest', 'couple', 'few', 'bunch', 'lot', 'set', 'suite', 'round',
      'kind', 'sort', 'bit', 'rid', 'care',
    ],
    preposition: [
      'in', 'into', 'inside', 'on', 'onto', 'at', 'to', 'for', 'from', 'with', 'by', 'about', 'of', 'as', 'than',
      'against', 'over', 'under', 'across', 'through', 'via', 'per', 'around', 'between', 'like', 'following', 'using',
    ],
    /** Coordinating conjunctions, and punctuation that separates clauses. */
    coordinator: [',', ':', '(', ')', '-', '—', '–', '→', '+', '&', 'and', 'or', 'nor', 'then', 'but', 'so', 'plus'],
    /** Conjunctions that begin a subordinate clause. */
    subordinator: [
      'if', 'when', 'whenever', 'everytime', 'after', 'before', 'once', 'until', 'till', 'unless', 'while', 'because', 'since',
      'whether', 'although', 'though', 'e.g',
    ],
    /** Words that exclude the phrase after them from a request. */
    exclusion: ['without', 'except', 'excluding', 'instead-of'],
    /** Words that end a subordinate clause that has no comma: "when done push it". */
    completion: [
      'done', 'finish', 'finishes', 'finished', 'ready', 'pass', 'passes', 'works', 'green', 'good', 'fine', 'that',
    ],
    /** Verbs that read their object and do not modify it. */
    consult: [
      'look', 'read', 'reread', 'see', 'show', 'explain', 'describe', 'tell', 'list', 'find', 'search', 'check',
      'compare', 'summarize', 'summarise', 'count', 'follow', 'continue', 'respond', 'reply', 'understand', 'know',
      'note', 'imagine', 'suppose', 'assume', 'say', 'remind', 'wait', 'ask', 'mark', 'use',
    ],
    /** Verbs that also modify their destination: "add it to the wiki". */
    editVerb: [
      'add', 'put', 'write', 'append', 'insert', 'include', 'mention', 'record', 'note', 'move', 'update', 'fix',
      'remove', 'delete', 'change', 'save', 'cover',
    ],
    /** Verbs that negate their object: "skip the tests". */
    negativeVerb: [
      'skip', 'avoid', 'omit', 'forget', 'ignore', 'refrain', 'postpone', 'defer', 'hold', 'bother', 'hesitate',
      'neglect', 'miss',
    ],
    /** Head nouns of compounds in which the preceding word is only a modifier: "the deploy button". */
    thing: [
      'comments', 'feedback', 'history', 'hash', 'id', 'number', 'link', 'button', 'page', 'screen', 'field',
      'variable', 'function', 'method', 'hook', 'hooks', 'strategy', 'mode', 'flag', 'command', 'skill', 'folder',
      'directory', 'branch', 'status', 'result', 'results', 'output', 'tab', 'icon', 'card', 'form', 'notification',
      'notifications', 'account', 'server', 'database', 'environment', 'label', 'column', 'table', 'menu', 'dialog',
      'modal', 'url', 'log', 'logs', 'list', 'feature', 'features',
    ],
    /** Words that report a failure. */
    trouble: [
      'fail', 'fails', 'failed', 'failing', 'failure', 'failures', 'broke', 'broken', 'breaks', 'breaking', 'error',
      'errors', 'erroring', 'crash', 'crashes', 'crashed', 'crashing', 'flaky', 'flaking', 'red', 'wrong', 'stuck',
      'hangs', 'hanging', 'outdated', 'stale', 'missing', 'slow', 'incorrect', 'incomplete', 'complains', 'complaining',
      'timeout', 'rejected', 'blocked', 'blows', 'throws', 'throwing', 'dies', 'yelling', 'problem', 'problems',
    ],
    /** Finite verbs, which mark the preceding word as a subject or begin a statement. */
    finiteVerb: [
      'looks', 'seems', 'works', 'worked', 'passes', 'passed', 'says', 'said', 'went', 'got', 'made', 'ran', 'wrote',
      'took', 'found', 'done', 'saw', 'gave', 'sent', 'built', 'left', 'needs', 'happens', 'takes',
    ],
  };
}

export type WordClass = keyof ReturnType<typeof listWordsByClass>;

/** Maps each word to its classes. */
export const getLexicon: () => Map<string, WordClass[]> = createLazyGetter(buildLexicon);

function buildLexicon(): Map<string, WordClass[]> {
  const lexicon = new Map<string, WordClass[]>();
  for (const [wordClass, words] of Object.entries(listWordsByClass()) as [WordClass, string[]][]) {
    // Most words have one class, and share this array.
    const singleClass = [wordClass];
    for (const word of words) lexicon.set(word, lexicon.get(word)?.concat(wordClass) ?? singleClass);
  }
  return lexicon;
}
