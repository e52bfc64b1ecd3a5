import type { SkillText } from '../../../src/ranking/build-index.ts';

export const createSkill = (name: string, description: string, body = ''): SkillText => ({
  name,
  description,
  whenToUse: '',
  body,
});

export const ENGLISH_SKILLS = [
  createSkill(
    'terraform',
    'Write and change Terraform modules and providers. Use when the user wants to provision cloud infrastructure.',
    'Run terraform plan before apply. Keep remote state in an S3 bucket.',
  ),
  createSkill('pdf', 'Extract text and tables from PDF files, fill in PDF forms, and split or rotate pages.'),
  createSkill(
    'sql-tuning',
    'Speed up slow PostgreSQL queries with indexes and query plans. Do not use for Flyway schema migrations.',
  ),
  createSkill('commit', 'Create a git commit with a conventional commit message.', 'Stage the changes first.'),
  createSkill(
    'code-review',
    'Review a pull request for bugs and security problems.',
    'Read the diff and rank the findings.',
  ),
  createSkill('write-tests', 'Write unit tests for new code and improve test coverage.', 'One behavior in each test.'),
];

export const JAPANESE_SKILLS = [
  createSkill('invoice', '請求書と見積書を作成する。消費税の計算や振込先の記載が必要なときに使う。'),
  createSkill('minutes', '会議の議事録をまとめる。決定事項とアクションアイテムを整理するときに使う。'),
];

export const CHINESE_SKILLS = [
  createSkill('contract', '审查租赁合同和劳动合同,找出违约条款与法律风险。不适用于专利申请。'),
  createSkill('travel', '规划旅行行程,比较机票和酒店,安排签证材料。'),
];
