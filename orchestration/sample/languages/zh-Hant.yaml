code: zh-Hant
time_format: "{time:%Y/%m/%d %H:%M}"
sections: [地方, 生活, 運動]
words:
  by: 文／
  and: 、
  editor: 責任編輯：
  photo: 攝影／
  source: 來源：
  published: 發布時間：
  updated: 更新時間：
  more: 熱門新聞
  comments: 讀者留言
  comment: 終於等到了，謝謝報導！
  advert: 溫泉飯店限時五折
  rights: 版權所有，請勿轉載。
sites:
  - name: lanyang-shibao.example
    masthead: 嵐洋時報
    layout: broadsheet
    editor: 蔡宗翰
    photographer: 簡佩珊
    reader: 海邊的阿明
    stories:
      - title: 廢棄隧道改建自行車道啟用
        authors: [張雅婷]
        published: 2025-02-24T10:20:00+08:00
        body:
          - 停用四十年的運煤隧道昨天重新開放，全長一點八公里。
          - 為了保護洞內的蝙蝠，照明會在傍晚五點關閉。
      - title: 漁港推出鯖魚產地履歷
        authors: [劉冠廷, 謝宜蓁]
        published: 2025-06-13T13:45:00+08:00
        body:
          - 消費者掃描包裝，就能查到捕撈的船隻與進港時間。
          - 漁會說，首批加入的十六艘船，拍賣價格平均高出一成。
      - title: 颱風逼近山區步道預警封閉
        published: 2025-08-27T18:10:00+08:00
        body:
          - 九條登山路線今晚起禁止進入，已核發的許可一律取消。
          - 管理處正聯繫仍在山屋的隊伍，請他們天亮後儘速撤離。
  - name: denglong-news.example
    masthead: 燈籠新聞網
    layout: portal
    feed: rss
    editor: 鄭惠雯
    photographer: 賴俊傑
    reader: 夜貓子
    stories:
      - title: 夜市試辦餐具租借服務
        authors: [楊承恩]
        published: 2025-03-21T21:30:00+08:00
        body:
          - 八十個攤位改用不鏽鋼碗盤，吃完可在任一出口歸還。
          - 自治會統計，第一個週末的垃圾量就少了三輛卡車。
      - title: 國中棒球隊九人出賽奪冠
        published: 2025-07-15T16:00:00+08:00
        body:
          - 沒有替補球員的溪口國中，在延長賽以三比二擊敗衛冕軍。
          - 致勝安打來自一年級捕手，全村在廟前廣場看轉播。
      - title: 老戲院找回手繪電影看板
        authors: [許家豪]
        published: 2025-11-18T09:25:00+08:00
        body:
          - 業主整修閣樓時，發現三十多幅捲起的帆布畫作。
          - 當年的畫師已經高齡九十，他答應親自指導學生修復。
  - name: shanhai-zhi.example
    masthead: 山海誌
    layout: magazine
    editor: 葉靜怡
    photographer: 潘柏宇
    reader: 慢慢走
    stories:
      - title: 跟著郵差走進雲端部落
        authors: [羅心妤, 鍾育誠]
        published: 2025-01-14T08:00:00+08:00
        body:
          - 一天一百二十公里，他送的不只是信件。
          - 機車後座綁著慢性病藥品與雞飼料，回程還要替長輩繳電費。
      - title: 鹽田復曬的第十個夏天
        authors: [蘇郁翔]
        published: 2025-05-22T11:35:00+08:00
        body:
          - 曾經荒廢的瓦盤，如今結出甜點師傅搶著要的鹽花。
          - 收成全看天氣，一場午後雷雨就能讓五天的工夫泡湯。
      - title: 珊瑚苗圃撐過高溫考驗
        published: 2025-10-16T15:15:00+08:00
        body:
          - 潛水志工把苗架移到較深的海域，保住了七成幼株。
          - 等水溫回降，牠們將被種回燈塔下方受損的礁岩。
  - name: ganglian-post.example
    masthead: 港聯郵報
    layout: wire
    feed: atom
    editor: 梁詠琳
    photographer: 麥志強
    reader: 街坊陳太
    stories:
      - title: 離島渡輪年底改用電動船
        authors: [馮嘉敏]
        published: 2025-04-23T12:05:00+08:00
        body:
          - 兩艘新船已完成試航，每次靠岸充電只需十五分鐘。
          - 營運商承諾三年內不加價，舊船則會改裝成水上課室。
      - title: 工廈天台農場獲准擴建
        published: 2025-09-17T17:20:00+08:00
        body:
          - 規劃部門批准再開放六幢大廈的屋頂，用作種植蔬菜。
          - 申請人須先證明樓板承重足夠，並加裝雨水收集設備。
      - title: 茶餐廳學徒計劃反應熱烈
        authors: [鄧浩然]
        published: 2025-12-19T14:40:00+08:00
        body:
          - 五十個名額吸引逾四百人報讀，課程由沖奶茶教起。
          - 商會指出，現職師傅平均年齡接近六十歲，急需新血。
