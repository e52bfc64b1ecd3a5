// The corpus has few real prompts in Japanese and none in Chinese. These model-written lists of common words
// compensate: each word is assumed to occur in at least this fraction of real prompts.
// The lists are text, because they are tokenized in the same way as a prompt.
export const COMMON_WORD_MIN_RATE = 0.03;

export const COMMON_JAPANESE_WORDS = `修正 確認 追加 削除 変更 作成 実装 実行 表示 設定 内容 問題 必要 対応 処理 機能 作業 状態 部分 方法 場合
  使用 取得 保存 更新 入力 出力 生成 完了 失敗 原因 対象 結果 説明 指摘 画面 動作 現在 今回 最初 全部 以下
  コード ファイル フォルダ エラー メッセージ コメント リポジトリ ブランチ コミット レビュー プロジェクト プロンプト
  コマンド ページ ボタン テキスト データ ユーザー アプリ バージョン セクション`;

export const COMMON_CHINESE_WORDS = `问题 解决 修改 文件 代码 运行 测试 报错 错误 检查 看看 继续 现在 应该 需要 觉得 方案 功能 显示 时间 使用 添加 增加
  删除 更新 生成 配置 提交 函数 页面 项目 内容 直接 重新 已经 没有 如果 然后 因为 所以 为什 是否 知道 告诉 实现 支持 输出 正常 失败 原因
  执行 确认 处理 部分 里面 之前 之后 所有 东西 好的 不对 不行 不好 一样 这样 这里 哪个 思路 想法 开始 完成 做 说 改 看 先 再 给 用
  問題 解決 檔案 程式 執行 測試 錯誤 檢查 繼續 現在 應該 覺得 顯示 時間 刪除 已經 沒有 然後 因為 為什 確認 處理 這樣 這裡 說 給`;
