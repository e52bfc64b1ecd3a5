import { isCjk } from '../text/script.ts';
import type { Span } from '../text/span.ts';
import type { Intent } from './intent.ts';

interface ProhibitedItem extends Span {
  intent: Intent;
}

const ENGLISH_HEADING =
  /^(?:(?:please|but|and|you|important|things?|what|strictly|absolutely|also|rules?),? )*(?:(?:(?:do|must|should|may) ?n[o']?t|(?:must |should )?never|not to|not allowed to)(?: ever| do)?(?: (?:any|either) of)?(?: the following| these| this)?(?: things| yet)?|don'?ts|(?:to )?avoid(?: the following| these)?|skip|forbidden(?: \w+)?|prohibited(?: \w+)?|not (?:allowed|needed|in scope)|out[ -]of[ -]scope|off[ -]limits|non-goals|no need to)$/;
const FOREIGN_HEADINGS =
  '|no hagas|no hacer|prohibido|não faça|não fazer|proibido|ne pas|ne pas faire|à ne pas faire|interdit|nicht|bitte nicht|verboten|non fare|vietato|не делай|не делать|нельзя|запрещено|';
const CJK_HEADING =
  /(?:禁止(?:事項|事项)?|(?:やら|し)ない(?:こと|で(?:ください|ほしいこと)?)|(?:やら|し)なくて(?:いい|よい|良い)こと|ては(?:いけない|ならない|だめな|ダメな)こと|てほしくないこと|対象外|スコープ外|不要(?:なこと|です|做)?|ng(?:事項|行為)|금지(?: ?사항)?|하지 ?말 ?것)$/;
const MAX_HEADING_LENGTH = 60;
const LIST_MARKER = /^\s*(?:[-*+] |[•・]|\d+[.)] ?)/;
/** An item that is itself negative is a double negation: "Do not: skip the tests". */
const NEGATIVE_ITEM = /^\W*(?:skip|forget|omit|ignore|bypass)|(?:省略|スキップ|忘れ|飛ば)/;
/** The prohibition ends before a condition, an alternative or the next sentence. */
const ITEM_END = /\.(?: |$)|[;。(—]| - |,? (?:but|instead|just|then|unless|until|before|(without)) |$/;

/** Finds the items under a heading such as "Do not:", on its line or in the list below it. `text` is in lowercase. */
export function findProhibitedItems(text: string): ProhibitedItem[] {
  const items: ProhibitedItem[] = [];
  /** `minIndent` is the indentation that an item needs. `needsMarker` is false directly below a heading with a colon. */
  let list: { minIndent: number; needsMarker: boolean } | undefined;
  let start = 0;
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    const indent = line.length - line.trimStart().length;
    const marker = LIST_MARKER.exec(line)?.[0];
    if (list && (marker || indent === line.length)) list.needsMarker = true;
    if (
      list &&
      indent < line.length &&
      (indent < list.minIndent || (list.needsMarker && !marker && indent < list.minIndent + 2))
    )
      list = undefined;
    if (list) {
      items.push(...parseItem(line.slice(marker?.length), start + (marker?.length ?? 0)));
    } else {
      const colonOffset = findHeadingColon(line);
      const precedesList = LIST_MARKER.test(lines[index + 1]?.trim() || (lines[index + 2] ?? ''));
      const heading = colonOffset < 0 ? line : line.slice(0, colonOffset);
      if ((colonOffset >= 0 || precedesList) && isProhibitionHeading(heading)) {
        const rest = line.slice(heading.length + 1);
        if (/[^\s*_]/.test(rest)) items.push(...parseItem(rest, start + heading.length + 1));
        // Below a list item, only its nested items belong to it.
        else list = { minIndent: marker ? indent + 1 : 0, needsMarker: colonOffset < 0 };
      }
    }
    start += line.length + 1;
  }
  return items;
}

/** Returns the offset of the first colon, or of the second if the first only ends a label: "Note: do not: push". */
function findHeadingColon(line: string): number {
  const firstOffset = line.indexOf(':');
  const secondOffset = line.indexOf(':', firstOffset + 1);
  return secondOffset < 0 || isProhibitionHeading(line.slice(0, firstOffset)) ? firstOffset : secondOffset;
}

function isProhibitionHeading(line: string): boolean {
  const heading = line
    .slice(-MAX_HEADING_LENGTH)
    .replace(/^.*(?:[.!?。,:(]| but | and ) ?(?=[^\s*])|^[^a-z\xc0-\u1fff\u3041-\ud7a3]+|[\s*_.。)\]】]+$/g, '');
  if (isCjk(heading, heading.length - 1)) return CJK_HEADING.test(heading);
  return ENGLISH_HEADING.test(heading) || FOREIGN_HEADINGS.includes(`|${heading}|`);
}

function parseItem(item: string, start: number): ProhibitedItem[] {
  const match = ITEM_END.exec(item);
  const end = start + (match?.index ?? 0);
  const items: ProhibitedItem[] = [{ start, end, intent: NEGATIVE_ITEM.test(item) ? 'requested' : 'declined' }];
  // "Do not: merge without a review" requests the review.
  if (match?.[1]) items.push({ start: end, end: start + item.length, intent: 'requested' });
  return items;
}
