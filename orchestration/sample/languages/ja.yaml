code: ja
time_format: "{time.year}年{month}月{time.day}日 {time:%H:%M}"
sections: [地域, 経済, スポーツ]
words:
  by: 文：
  and: 、
  editor: 編集：
  source: 配信：
  more: よく読まれている記事
  advert: 今だけ送料無料
  rights: 無断転載を禁じます。
sites:
  - name: minato-shimpo.example
    masthead: みなと新報
    layout: portal
    editor: 小林直子
    photographer: 森田健
    reader: うみねこ
    stories:
      - title: 無人駅に高校生のカフェが開店
        authors: [佐藤美咲]
        published: 2025-04-18T10:00:00+09:00
        body:
          - 使われていなかった切符売り場で、生徒たちが週末にコーヒーを出している。
          - 売り上げは待合室のストーブの燃料代にあてるという。
      - title: 規格外のみかんで走るバス
        authors: [高橋悠人]
        published: 2025-08-25T14:35:00+09:00
        body:
          - 出荷できない果実から作った燃料を使い、島内で試験運行が始まった。
          - 半年かけて燃費を調べ、来春の本格導入をめざす。
      - title: 灯台の一般公開を再開
        published: 2025-11-13T09:20:00+09:00
        body:
          - 地震で傷んだらせん階段の補強が終わり、二年ぶりに展望台へ上れるようになった。
          - 風の強い日は入場を制限する。
