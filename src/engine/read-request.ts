import type { PromptEvent } from '../conversation/event.ts';
import type { Evidence } from '../matching/results.ts';
import { type Prompt, parsePrompt } from '../prompt/prompt.ts';
import { isAffirmativeReply } from '../prompt/short-reply.ts';

/** What the user asks for with one prompt. */
export interface UserRequest {
  /** The prompt as sent. */
  typedPrompt: Prompt;
  /** The text that rules are matched against: the prompt, then the offer that it accepts, if any. */
  prompt: Prompt;
  /** The prompt is a short "yes", which continues the previous turn. */
  isAffirmative: boolean;
}

export async function readRequest(event: PromptEvent): Promise<UserRequest> {
  const typedPrompt = parsePrompt(event.text);
  const isAffirmative = !event.agentId && isAffirmativeReply(typedPrompt);
  const previousReply = isAffirmative ? await event.history?.readPreviousReply() : undefined;
  if (!previousReply) return { typedPrompt, prompt: typedPrompt, isAffirmative };
  const { extractAcceptedOffer } = await import('../prompt/accepted-offer.ts');
  const offer = extractAcceptedOffer(previousReply, typedPrompt);
  return { typedPrompt, prompt: offer ? parsePrompt(`${event.text}\n${offer}`) : typedPrompt, isAffirmative };
}

/** Replaces each span that lies in the accepted offer, because spans are offsets into the prompt as sent. */
export function removeOfferSpans(evidence: Evidence[], request: UserRequest | undefined): Evidence[] {
  if (!request || request.prompt === request.typedPrompt) return evidence;
  return evidence.map((item) => {
    const { start, end = 0, ...rest } = item;
    return end > request.typedPrompt.text.length ? { ...rest, inPreviousReply: true } : item;
  });
}
