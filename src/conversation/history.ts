/** Access to the host's record of the conversation. The engine calls it only when the result can change a decision. */
export interface ConversationHistory {
  /** The end of the model's last message. Undefined if there is none, or it cannot be read. */
  readPreviousReply(): Promise<string | undefined>;
  /** The task of the event's subagent. Undefined if compaction has removed it, or it cannot be read. */
  readSubagentTask?(): Promise<string | undefined>;
  /** Scans for rewinds that were recorded after `position`, which is 0 or comes from the previous scan. */
  scanRewinds?(position: number): Promise<RewindScan | undefined>;
  /** Whether one reply of the model has both tool calls. Absent if the host sends `batch-ended` events instead. */
  isSameBatch?(earlierCallId: string, callId: string): Promise<boolean>;
}

export interface RewindScan {
  /** The turns that are no longer in the model's context. */
  removedTurnIds: string[];
  position: number;
}
