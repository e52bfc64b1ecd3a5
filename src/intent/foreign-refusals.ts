import type { ForeignLanguage } from '../text/language.ts';
import type { Span } from '../text/span.ts';

/** Regular expression sources, which match lowercase words without diacritics. */
interface RefusalCues {
  /** Conjunctions that start a new clause. */
  conjunction: string;
  /** Declines the rest of its clause. */
  refusal: string;
  /** Declines its whole clause, because the object may precede it. */
  trailingRefusal: string;
  /** Declines the words after it, unless the clause before it is negated. */
  without: string;
  /** Marks a negated clause as a double negation, a complaint or a question. */
  exception: string;
}

const CUES: Record<ForeignLanguage, RefusalCues> = {
  es: {
    conjunction: 'pero|y|sino|solo|luego|porque|si|cuando|hasta|antes',
    refusal:
      '(?:no|nunca) (?:(?:me|te|l[aeo]s?) )?(?:\\w+(?:[ae]s|[aei]r)|hagan?|quiero|necesito)|nada de|evita|omite|saltate|en (?:vez|lugar) de',
    trailingRefusal: 'no (?:hace falta|es necesari[oa])',
    without: 'sin(?! embargo| falta)',
    exception: 'olvid\\w+|dejes de|saltes|omitas|puedes|por que',
  },
  pt: {
    conjunction: 'mas|e(?! (?:necessario|preciso|pra|para))|so|apenas|depois|porque|se|quando|ate|antes',
    refusal: 'nao|nunca|nada de|evite|pule|(?:em vez|ao inves) d[eoa]',
    trailingRefusal: 'nao (?:precisa|e (?:necessario|preciso))',
    without: 'sem(?! falta)',
    exception:
      'esquec\\w+|deixe de|pule \\w+ nao|nao (?:pule|consig\\w+|conseg\\w+|funciona\\w*|esta\\w*|ta|foi|passa\\w*|sei|tem|ha|entend\\w+|\\w+ou)|por que',
  },
  fr: {
    conjunction: 'mais|et|puis|juste|parce|si|quand|avant',
    refusal:
      "(?<!(?:je|il|elle|on|ca|qui) )(?:ne |n')(?:[\\w']+ ){0,2}(?:pas|jamais|aucune?|rien)|^ ?(?:surtout )?(?:pas|aucune?)|ne (?:veux|faut) pas|inutile|evitez?|au lieu",
    trailingRefusal: "n'est pas (?:necessaire|utile)",
    without: 'sans(?! doute| faute)',
    exception: 'oubli\\w+|hesite\\w*|saute|(?:marche|fonctionne|passe|demarre)(?:nt)?|pourquoi',
  },
  de: {
    conjunction: 'aber|und|sondern|dann|weil|wenn|bevor',
    refusal: 'kein(?:e[mnrs]?)?|(?:an)?statt',
    trailingRefusal: 'nicht(?! nur| mehr)|nichts|niemals',
    without: 'ohne',
    exception:
      'vergiss|vergessen|warum|wieso|(?:funktionier|klapp|geh|lauf|laeuf|start|gib)e?(?:t|en)|kann|habe?|hat|wurde|(?:ist|sind|wird)(?!.* (?:no|noe|notwe|erford))',
  },
  it: {
    conjunction: 'ma|e(?! necessario)|poi|solo|perche|se|quando|prima',
    refusal: 'non (?:\\w+(?:[aei]re|[aei]rl[aeio])|fate|voglio)|niente|^ ?nessuna?|evita|salta|invece di',
    trailingRefusal: "non (?:serve|servono|occorre|e necessario|c'e bisogno)",
    without: 'senza',
    exception: 'dimentic\\w+|scord\\w+|saltare',
  },
  nl: {
    conjunction: 'maar|en|dan|omdat|als',
    refusal: 'geen|in plaats van',
    trailingRefusal: 'niet|nooit',
    without: 'zonder',
    exception: 'vergeet|vergeten|waarom|werkt|werken|lukt|kan|is(?!.* nodig)',
  },
  ru: {
    conjunction: 'но|и|а|потом|затем|просто|только|если|когда',
    refusal: 'никаких|вместо|пропусти',
    trailingRefusal: 'не (?:надо|нуж[а-я]+|стоит|требуется|хочу|[а-я]+(?:й|йте|[^л]и|ите|ь))',
    without: 'без',
    exception: 'забудь(?:те)?|забывай(?:те)?|пропускай|почему',
  },
};

const patternCache = new Map<string, RegExp>();

/** Returns the declined spans of a lowercase `sentence` that has no diacritics. */
export function findForeignRefusals(sentence: string, language: ForeignLanguage): Span[] {
  const cues = CUES[language];
  const spans: Span[] = [];
  const separators = [...sentence.matchAll(getWordPattern(cues.conjunction, '[,:()—]|$|'))];
  let start = 0;
  for (const separator of separators) {
    const span = findDeclinedSpan(sentence.slice(start, separator.index), cues);
    if (span) spans.push({ start: start + span.start, end: start + span.end });
    start = separator.index + separator[0].length;
  }
  return spans;
}

function findDeclinedSpan(clause: string, cues: RefusalCues): Span | undefined {
  const withoutOffset = clause.search(getWordPattern(cues.without));
  const head = withoutOffset < 0 ? clause : clause.slice(0, withoutOffset);
  const start = head.search(getWordPattern(cues.trailingRefusal)) < 0 ? head.search(getWordPattern(cues.refusal)) : 0;
  if (start < 0) return withoutOffset < 0 ? undefined : { start: withoutOffset, end: clause.length };
  const isException = head.endsWith('?') || head.search(getWordPattern(cues.exception)) >= 0;
  return isException ? undefined : { start, end: head.length };
}

/** Compiles `words` to match whole words only. `\b` does not know Cyrillic letters. */
function getWordPattern(words: string, prefix = ''): RegExp {
  return patternCache.getOrInsertComputed(
    words,
    () => new RegExp(`${prefix}(?<![\\wа-я-])(?:${words})(?![\\wа-я-])`, 'g'),
  );
}
