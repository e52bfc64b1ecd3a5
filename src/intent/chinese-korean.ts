const CHINESE_REFUSAL = {
  /** A negation before the keyword, capturing the text between them. 要不要 (a question) and 分别 are not negations. */
  before:
    /(?:(?:^|[^要需用想])不(?:需要|要|用|必|想|打算|准|许|許)|(?:^|[^分特区區识識级級类類性个個告差辨])[别別](?![的人])|[无無][需须須]|[没沒]有?必要|勿|禁止|[先暂暫][时時]?不|跳[过過]|而不是|(?:^|[,\s])不$)([^,.!?;:。、\n]{0,12}(?:、[^,.!?;:。\n]{0,8})?)$/,
  /** A second negation or a clause boundary between the negation and the keyword, which cancels the refusal. */
  cancellation: /忘|漏|跳[过過]|省略|只|直接|但|而是|然[后後]|就/,
  after:
    /^[^,.!?;:。\n]{0,2}?(?:(?:就|先|暂时|也|都|可以)*(?:不用|不需要|不要|不必|算了|免了|跳过)|先[别不])[做写跑管弄]?[了啦吧]*(?:[,.!;。\s]|$)/,
};

const KOREAN_REFUSAL = {
  /** The first match after the keyword decides. Group 1 is a refusal; the rest are double negations and clause ends. */
  ending:
    /(?:잊|빼먹|빠뜨리|생략하|건너뛰)지|없이는|(지는? ?(?:마|말|않아도|않고)|필요 ?[는가]? ?없|불필요|안 ?[가-힣]{1,2}도 ?(?:돼|되|됩|괜)|면 ?안 ?[돼되됩]|말고|빼고|없이|금지|생략|건너뛰|제외|대신)|[,.!?;\n]|[고서면데줘요] |^[이가] /,
};

export function isDeclinedInChinese(before: string, after: string): boolean {
  const between = CHINESE_REFUSAL.before.exec(before)?.[1];
  if (between === undefined) return CHINESE_REFUSAL.after.test(after);
  return !CHINESE_REFUSAL.cancellation.test(between);
}

export function isDeclinedInKorean(after: string): boolean {
  return KOREAN_REFUSAL.ending.exec(after)?.[1] !== undefined;
}
