/** Whether the user requests, only mentions, or declines a word of their own prose. */
export type Intent = 'requested' | 'mentioned' | 'declined';
