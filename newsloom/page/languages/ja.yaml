credits:
  author: [著者, 筆者, 執筆, 執筆者, 取材・文, 取材, 文責, ライター]
  editor: [編集, 編集者]
  photographer: [写真, 撮影, 画像]
  translator: [翻訳, 訳]
  source: [出典, 提供, 配信元]
clutter: [シェア, コメント, ツイート, 印刷]
outlets: [通信, 編集部, ニュース]
stamps:
  published: [配信, 公開, 公開日, 掲載, 投稿日]
  modified: [更新日, 最終更新]
days_ago: {0: [本日], 2: [一昨日]}
units: {minutes: [分], hours: [時間], days: [日], weeks: [週間]}
day_halves: {am: [午前], pm: [午後]}
eras: {2018: [令和], 1988: [平成], 1925: [昭和]}
cues:
  related: [関連記事, 関連ニュース, あわせて読みたい, おすすめ, ランキング]
  promotion: [会員登録, ログイン, 購読, フォロー]
  legal: [無断転載, 著作権, 免責事項]
  advert: [広告]
  caption: [写真, 撮影]
  comments: [コメント]
walls:
  blocked: [有料会員, 会員限定, ログインして]
  other: [見つかりません]
long_units: [ヶ月, か月]
before_poster: [投稿者, 名前]
counts: {replies: [返信, コメント, レス], views: [閲覧]}
next_page: [次のページ, 次ページ, 古い投稿, 過去の投稿]
next: [次へ, 次の]
next_story: [次の記事]
previous: [前へ, 前のページ, 最後]
forums: [掲示板, フォーラム]
not_posting_time: [登録日]
post_controls: [投稿日, 返信]
