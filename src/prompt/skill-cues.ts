import type { Intent } from '../intent/intent.ts';

export type SkillMentionKind = 'requested' | 'declined' | 'discussed';

/** What marks a word as a skill's name: a leading `/` or `$`, the word "skill", or only its hyphen or namespace. */
type NameMarker = 'sigil' | 'skill-word' | 'compound';

/** Text before or after a name that calls it a skill. */
export const SKILL_WORD_CUES = {
  before: /(?:\bskill(?: called| named)?|スキルの?|技能|스킬)[ :="'`「*]*$/,
  after: /^["'`」*]* ?(?:という|の|这个)? ?(?:skill\b|スキル|技能|스킬|(?:hook|rule) (?:fire|trigger))/,
};

/** What may stand between a cue and the name, and between the name and a Japanese cue. */
const NAME_PREFIX = /(?:\b(?:the|your|my|our|a|this|that) )?(?:skills?(?: called| named)?[ :]*)?["'`「*]*[/$]?$/;
const NAME_SUFFIX = /^["'`」*]* ?(?:という|の)? ?(?:skill|スキル|command|コマンド)? ?/;

const DECLINE_CUES = {
  before:
    /\b(?:(?:don'?t|do not|never|no need to|not|shouldn'?t|stop|avoid)(?: (?:need|want|have) to)?(?: (?:us|load|run|runn|invok|call|trigger|apply|follow|need|want)(?:e|ing)?| bother with)?|skip|ignore|bypass|no(?: need for)?|without(?: \w+ing)?|(?:instead of|rather than)(?: \w+ing)?) $/,
  after:
    /^(?:[はをも]?(?:(?:使わ|使用し|使用せ|呼ば|呼び出さ|読み込ま|実行し|実行せ|起動し)(?:ず|ない[でこ]|なくて|ない$)|な[しく]|無し|抜き|不要|[い要]らな|スキップ|無視)|(?:では|じゃ)なく|is(?: not|n'?t) (?:needed|necessary|required))/,
};
/** A negation of the refusal: "don't skip", "never commit without". */
const DOUBLE_NEGATION = /\b(?:don'?t|do not|never) (?:skip|ignore|bypass|(?:\w+ ){1,4}without) $/;
const USE_CUES = {
  before:
    /\b(?:use|run|rerun|re-run|invoke|load|apply|follow|try|call|execute|launch|start|trigger|activate|do|using|running|via|through|per|following|(?:don'?t|do not) forget(?: about)?|remember) $/,
  after:
    /^(?:で(?!は|す|き|し[たょ]|何)|[をも](?:使って|使い|使う|使お|使用し|用いて|利用し|実行|呼んで|呼び出し|起動|読み込|回し|走らせ|かけて|お願い|やって|忘れ)(?!い?[るたな]|し?てい?[るたな]|した|まし)|に(?:従っ|沿っ|則っ)|お?願い|して(?!い?[るたな]))|^(?:사용|실행)해|^로 /,
};
/** A question, or a remark on the skill's behavior. */
const QUESTION_CUE =
  /\?|^\W*(?:why|what|how|when|where|which|who|is|does|did)\b|\b(?:explain|describe|tell me|show me|disable|turn off|keeps?|fired|triggered)\b|なぜ|なんで|どうして|何|とは|教えて|説明|見せて|どんな|いつ(?!も)|無効|勝手に|介绍|为什么|什么|怎么|吗|왜|뭐|무엇|어떻게|설명/;
/** The start of a question or a report, in which a verb of use is no request. */
const NON_REQUEST_CLAUSE =
  /\b(?:why(?! don'?t| not)|what|how|when(?! (?:you're |you are )?(?:done|finished|ready))|whether|did(?:n'?t)?|does(?:n'?t)?|was|were|if (?:i|we)|(?:should|do|can) i|i(?:'ll| will| just| can'?t| cannot|'m| am)?|tried|after(?= \w+ing)) (?:(?!and |then |please |want |need |like )[\w']+ ){0,4}$/;
/** A name alone in its clause is a request: "then /create-pr". */
const BARE_CLAUSE =
  /(?:^\W*|[,:;、] ?|\b(?:then|and|now|please|ok|okay|next|finally|also|with|let's) |(?:てから|たら|して)[、 ]?)$/;
const CLAUSE_END = /^(?:$|[,;:、]|(?:please|it|this|that|them|on|for|and|then|again|first|now|next)\b|[#\d-])/;
const PREDICATE = /^(?:is|was|are|has|does|did|should|seems|keeps|doesn|didn|isn|can|will|fail|work|need|[はがの])/;

/**
 * Classifies a marked skill name, given the text `before` and `after` it in its sentence. Undefined if the sentence
 * treats the skill as an object of work, as in "fix the deploy skill".
 */
export function classifySkillSentence(
  before: string,
  after: string,
  marker: NameMarker,
  getIntent: () => Intent,
): SkillMentionKind | undefined {
  const lead = before.replace(NAME_PREFIX, '');
  const rest = after.replace(NAME_SUFFIX, '');
  const isRequestClause = !NON_REQUEST_CLAUSE.test(lead) && !/なぜ|なんで|どうして/.test(lead);
  // Without a marker, "the code-review comments" is about something else.
  const endsNounPhrase =
    marker !== 'compound' ||
    !/^[a-z]/.test(rest) ||
    /^(?:to|and|then|on|for|with|against|first|now|again|please|instead|when|before|after|this|here|is)\b/.test(rest);
  if (isRequestClause && endsNounPhrase) {
    if (DOUBLE_NEGATION.test(lead)) return 'requested';
    if (DECLINE_CUES.before.test(lead) || DECLINE_CUES.after.test(rest)) return 'declined';
    const isBare = BARE_CLAUSE.test(lead) && (marker === 'sigil' ? !PREDICATE.test(rest) : CLAUSE_END.test(rest));
    const isReport = /(?:した|ている|てる|られる|できる)(?:の|ん?です|っけ)?か?\??$/.test(rest);
    if (!isReport && (USE_CUES.before.test(lead) || USE_CUES.after.test(rest) || isBare)) {
      return getIntent() === 'declined' && !USE_CUES.after.test(rest) && !/forget/.test(lead)
        ? 'declined'
        : 'requested';
    }
  }
  return marker !== 'compound' && QUESTION_CUE.test(`${before} ${after}`) && !/(?:请|帮我|^|能)使?用 ?$/.test(lead)
    ? 'discussed'
    : undefined;
}
