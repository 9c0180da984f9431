code: zh-Hans
time_format: "{time.year}年{time:%m}月{time:%d}日 {time:%H:%M}"
sections: [本地, 财经, 体育]
words:
  by: "记者 "
  and: 、
  editor: 责任编辑：
  photo: 摄影：
  source: 来源：
  published: 发布时间：
  updated: 更新时间：
  more: 热门推荐
  comments: 网友评论
  comment: 早就该这样了，支持！
  advert: 家电半价，点击抢购
  rights: 版权所有，未经许可不得转载。
sites:
  - name: qinglan-ribao.example
    masthead: 青岚日报
    layout: portal
    editor: 高志远
    photographer: 罗小川
    reader: 山间清风
    stories:
      - title: 老城区三座石桥完成修缮
        authors: [林晓舟]
        published: 2025-03-12T08:30:00+08:00
        body:
          - 封闭十个月后，南门河上的三座石桥昨天恢复通行。
          - 工匠从河底捞回六十多块旧石料，按编号放回了原位。
      - title: 早班公交为菜农加装货架
        authors: [陈雨桐, 周立新]
        published: 2025-06-18T10:05:00+08:00
        body:
          - 七路车拆掉两排座椅，腾出地方摆放进城的菜筐。
          - 首班车提前到五点发出，沿途十一个村都可招手上车。
      - title: 本周六城东片区停水检修
        published: 2025-10-23T17:40:00+08:00
        body:
          - 因更换主管道阀门，城东十二个小区将暂停供水八小时。
          - 自来水公司提醒居民提前储水，现场会有送水车值守。
  - name: yunxi-wanbao.example
    masthead: 云溪晚报
    layout: tables
    encoding: gbk
    editor: 马文清
    photographer: 许东海
    reader: 老茶客
    stories:
      - title: 高山茶园迎来首批采茶机器人
        authors: [赵明轩]
        published: 2025-04-16T15:20:00+08:00
        body:
          - 四台履带式机器人本月在白鹤岭上岗，靠摄像头辨认嫩芽。
          - 茶农说，它们速度还比不上熟练工，好在夜里也能干活。
      - title: 退休教师办起免费夜校
        authors: [孙若兰]
        published: 2025-07-21T19:10:00+08:00
        body:
          - 每到晚上七点，旧粮站的仓库里就坐满了来学电脑的街坊。
          - 三位老师轮流讲课，年纪最大的学员已经八十二岁。
      - title: 湿地公园记录到越冬黑鹳
        published: 2025-12-15T09:45:00+08:00
        body:
          - 巡护员在浅滩发现五只黑鹳，这是建园以来的第一次。
          - 为避免惊扰，北侧栈道将关闭到明年二月底。
  - name: haiyan-caijing.example
    masthead: 海燕财经
    layout: wire
    feed: rss
    editor: 郑可欣
    photographer: 韩冬
    reader: 长线投资者
    stories:
      - title: 冷链码头开通直达航线
        authors: [吴思远, 何佳宁]
        published: 2025-02-19T11:00:00+08:00
        body:
          - 首艘满载榴莲和山竹的货轮今晨靠岸，全程只用了四天。
          - 进口商估计，水果损耗可以减少一半，零售价也有望下降。
      - title: 雨伞小镇上半年订单增长两成
        authors: [黄子涵]
        published: 2025-08-13T14:25:00+08:00
        body:
          - 轻便的晴雨两用伞在海外热销，不少工厂已排产到年底。
          - 行业协会表示，眼下最缺的是会缝伞面的熟练工人。
      - title: 小微企业贷款审批缩短至三天
        published: 2025-11-20T16:50:00+08:00
        body:
          - 五家银行接入纳税数据后，店主不必再提交纸质报表。
          - 新办法下月起试行，单笔额度最高为一百万元。
  - name: songfeng-zhoukan.example
    masthead: 松风周刊
    layout: blog
    feed: atom
    editor: 唐婉如
    photographer: 曹亦凡
    reader: 北窗闲人
    stories:
      - title: 胡同里最后一位修钢笔的人
        authors: [沈知秋]
        published: 2025-01-17T20:15:00+08:00
        body:
          - 铺子只有四平方米，抽屉里却存着上万枚笔尖。
          - 如今寄来的包裹比上门的顾客多，老师傅每件都手写回信。
      - title: 乡村小学的屋顶气象站
        published: 2025-05-26T07:55:00+08:00
        body:
          - 孩子们每天三次爬上楼顶，记下气温、风向和雨量。
          - 六年积累的数据，今年帮果园躲过了一场晚霜。
      - title: 绿皮火车上的流动书架
        authors: [顾一帆]
        published: 2025-09-14T12:30:00+08:00
        body:
          - 这趟慢车要停二十七站，列车长在餐车摆了三百本书。
          - 乘客可以带下车，下次坐车再还，书反而越借越多。
