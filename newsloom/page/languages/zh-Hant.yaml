credits:
  author: [記者, 本報記者, 實習記者, 特約記者, 特派記者, 通訊員, 實習生, 評論員, 採寫, 採訪, 執筆, 文/圖, 圖/文, 圖文, 特派員, 撰寫]
  editor: [編輯, 責任編輯, 責編, 主編, 核稿編輯, 總編輯]
  photographer: [攝影, 攝影記者, 圖片, 圖, 圖片來源]
  translator: [翻譯, 譯者, 編譯]
  source: [來源, 資料來源, 出處, 文章來源, 新聞來源]
  contributor: [校對, 審核, 監製, 製作, 美術, 設計]
closing_credits:
  author: [報導, 報道, 採訪報導, 綜合報導, 綜合外電報導, 專題報導, 整理報導, 文/攝]
  photographer: [攝, 翻攝]
clutter: [評論, 字級, 字型, 字號, 列印, 點閱, 點擊, 瀏覽, 閱讀, 關閉, 首頁, 日電, 日專電, 標籤, 關鍵字, 留言, 廣告]
outlets: [網, 報, 新聞, 電視, 電台, 頻道, 週刊, 雜誌, 財經, 快訊, 傳媒]
surnames: [張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蕭蔣葉蘇呂盧鍾譚陸賈韋鄒閻龍賀顧龔萬錢嚴湯溫齊喬龐顏莊聶魯關蘭寧紀畢單駱藍鮑華饒簡連麥婁竇費衛應閔鄔邊榮鞏鄺區歐賴塗鄞]
stamps:
  published: [發布, 發佈, 發表, 發布時間, 發佈時間, 出版時間, 刊登, 建立時間, 時間]
  modified: [更新時間, 最後更新]
units: {minutes: [分鐘], hours: [小時, 個小時], weeks: [週]}
# The year before an era's first.
eras: {1911: [民國, 中華民國, 民国]}
traditional: [這個們來為說國會時對學發經過動現進開關點長問題聞報記網業產從與後東車門見馬電萬區醫將還應當於實]
cues:
  related: [相關新聞, 相關閱讀, 相關文章, 相關報導, 延伸閱讀, 推薦閱讀, 熱門, 看更多]
  promotion: [下載, 訂閱, 點擊, 點我, 按讚, 粉絲團, 登入, 追蹤]
  legal: [版權, 免責, 聲明, 轉載, 僅供參考, 本網]
  advert: [廣告]
  caption: [圖為, 資料照, 圖／, 圖/, 翻攝, 攝, ▲, ▼, 示意圖]
  comments: [評論, 回應, 回覆]
  credit: [責任編輯, 責編, 編輯：, 來源：, 原標題]
walls:
  blocked: [請登入, 登入後, 付費閱讀, 訂閱後, 驗證碼]
  other: [頁面不存在, 已被刪除]
long_units: [個月]
after_poster: [發表於, 說]
not_posting_time: [註冊, 最後登錄, 編輯]
post_controls: [回覆, 回復, 檢舉, 樓主, 積分]
ranks: [會員, 管理員, 等級]
counts: {replies: [回覆, 回復, 評論, 回應], views: [瀏覽, 閱讀, 點閱, 人氣], likes: [讚]}
multipliers: {10000: [萬], 100000000: [億]}
next_page: [下一頁, 下頁]
next_story: [下一則]
previous: [上一頁, 上頁, 首頁, 末頁]
forums: [論壇, 討論區]
