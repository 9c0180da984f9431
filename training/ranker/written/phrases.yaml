# Invented text for the written pages. In a date, %B is the month's name from `months`.
en:
  sites: [Tarnwell Courier, The Eastmoor Bulletin, Quayside Review]
  menu: [Front page, World, Money, Health, Arts, Weather, Letters]
  names: [Orla Penhale, Desmond Achebe, Ruth van Kessel, Hamid Raza, Lena McCaffrey, Yusuf Oyelaran, Carys Bell]
  headlines: ["Orchard growers count the cost of a late frost", "Tram depot to become a climbing hall",
    "Vets warn of ticks - and a long summer", "Why the reservoir is still half empty", "Choir raises enough to mend organ",
    "Budget: parks spared as libraries lose hours"]
  sentences: ["The figures were presented to the committee at the end of a long evening.",
    "Officials said that a second survey would be needed before any money was spent.",
    "Not everyone is convinced, and a petition has gathered 1,400 names in a week.",
    "“We have waited long enough,” said one shopkeeper, who has traded there since 1998.",
    "A similar scheme in the next county ran two years late.",
    "The cost, put at £3.2m, is to be shared between the town and a private trust.",
    "Engineers found that the damage was worse than it looked from the road.",
    "A decision is expected in the spring, after the public has had its say."]
  bylines: ["By {}", "by {}", "{}, Staff Writer", "Words by {}", "By {}, Rural Affairs Correspondent", "{} | Reporter",
    "By {} in Leeds", "Written by {}", "- {}", "By {}, Tarnwell Wire", "By {} | Eastmoor News"]
  joined: [" and ", ", ", " & ", ", Chief Farming Correspondent, in York and ", " in Hull and ", ", Health Editor, and "]
  and: " and "
  credits: ["Photo: {}", "Edited by {}", "Translated by {}", "Photograph by {}"]
  source: "Source: {}"
  published: ["Published {}", "Posted {}", "First published: {}", "Originally published {}"]
  modified: ["Updated {}", "Last updated: {}"]
  months: [January, February, March, April, May, June, July, August, September, October, November, December]
  days: ["%B %-d, %Y", "%-d %B %Y", "%Y-%m-%d"]
  yearless: ["%B %-d", "%-d %B"]
  yesterday: Yesterday
  hours_ago: "{} hours ago"
  related: [Related stories, Read next, Most popular]
  comments: [Comments, Have your say, Readers write]
  advert: [Advertisement, Sponsored]
  notice: ["Disclaimer: nothing on this site is advice, and the publisher accepts no liability for any loss.",
    "All rights reserved. This material may not be copied, broadcast or stored without written consent.",
    "Prices are delayed and are supplied by third parties, who do not vouch for their accuracy."]
zh-Hans:
  sites: [临溪新闻网, 北麓晨报, 海桐财经]
  menu: [首页, 国内, 国际, 经济, 教育, 体育, 专题]
  names: [陆文澜, 韩冬, 邵雨薇, 司马越, 程一帆, 乔楠, 孟繁星]
  headlines: [老旧小区加装电梯 首批十二部投入使用, 山区小学用上直饮水, 冷链物流园二期开工 预计明年投产, 秋粮收购进度过半,
    城北公交线路下月起调整, 专家：流感高峰或提前到来]
  sentences: [据介绍，该项目总投资一点二亿元，分两期建设。, 有关负责人表示，下一步将继续听取居民意见，完善配套设施。, 截至目前，已有三百多户家庭提交了申请。,
    “以前要跑好几趟，现在一次就办完了。”一位市民说。, 与去年同期相比，这一数字增长了百分之十八。, 业内人士认为，市场需求仍将保持平稳。,
    按照计划，全部工程将在汛期之前完成，届时周边道路同步恢复通行。, 记者在现场看到，工人们正在进行最后的调试。]
  bylines: ["作者：{}", "记者 {}", "文/{}", "本报记者 {}", "撰稿：{}", "采写：{}", "（记者 {}）", "文字：{}",
    "来源：北麓晨报 {}", "{}/海桐日报", "临溪晚报记者{}", "□本报记者 {} 北京报道", "（{}）"]
  leads: ["本报讯（记者 {}）", "（通讯员 {}）", "本网讯 (记者{})", "北麓网1月5日电（记者{}）"]
  endings: ["（{}）", "(记者 {})", "（北麓晨报 {}）", "(通讯员 {})"]
  and: " "
  credits: ["责任编辑：{}", "摄影：{}", "（编辑：{}）", "审核：{}", "校对：{}", "翻译：{}"]
  source: "来源：{}"
  published: ["发布时间：{}", "发表于 {}"]
  modified: ["更新时间：{}", "最后更新：{}"]
  days: ["%Y-%m-%d", "%Y年%m月%d日", "%Y/%m/%d"]
  yearless: ["%-m月%-d日"]
  yesterday: 昨天
  hours_ago: "{}小时前"
  related: [相关阅读, 热门文章, 编辑推荐]
  comments: [网友评论, 大家在说, 全部留言]
  advert: [广告, 推广]
  notice: [特别声明：以上内容仅代表作者本人观点，与本站无关，请读者自行核实。, 未经许可，任何单位和个人不得转载、摘编或以其他方式使用上述作品。,
    文中数据仅供参考，据此操作，风险自担。, 如对稿件有异议，请在三十日内与我们联系，我们将及时处理。]
zh-Hant:
  sites: [東岬日報, 島嶼時報, 青嵐新聞網]
  menu: [首頁, 政治, 社會, 生活, 國際, 財經, 娛樂]
  names: [林宥廷, 張雅筑, 許家瑋, 黃靖, 蕭育誠, 鄭安琪, 賴冠霖]
  headlines: [漁港疏浚完工 大型漁船可望返港, 偏鄉醫療車加開週末班次, 文旦產量減兩成 農會籲提早訂購, 舊車站變身圖書館,
    議會三讀通過停車新規, 寒流來襲 山區清晨結霜]
  sentences: [縣府表示，這項計畫經費約三千萬元，預計年底前完成。, 當地居民說，這個問題已經困擾大家很多年。, 根據統計，今年申請人數比去年增加一成五。,
    「我們會持續與業者溝通。」承辦人員強調。, 學者認為，關鍵在於後續的維護與管理。, 不過也有民眾擔心，施工期間將對交通造成影響。,
    相關單位將於下週召開說明會，聽取各界意見後再做決定。]
  bylines: ["記者{}／台北報導", "文／{}", "作者：{}", "{}／綜合報導", "撰文：{}", "記者：{}",
    "{}／東京6日電", "{} 高雄", "快訊／{}", "{} 文/圖", "海峰電視{}台南採訪報導", "記者︰{}", "新聞中心{}報導"]
  leads: ["〔記者{}／花蓮報導〕", "【記者{}／台中報導】", "（記者{}）", "（海峰社記者{}台北9日電）"]
  endings: ["（{}）", "(記者 {})", "（{}報導）"]
  and: "、"
  credits: ["責任編輯：{}", "攝影：{}", "（編輯：{}）", "譯者：{}"]
  source: "資料來源：{}"
  published: ["發布時間：{}", "出版時間：{}"]
  modified: ["更新時間：{}"]
  days: ["%Y-%m-%d", "%Y年%m月%d日", "%Y/%m/%d"]
  yearless: ["%-m月%-d日"]
  yesterday: 昨天
  hours_ago: "{}小時前"
  related: [延伸閱讀, 熱門新聞]
  comments: [網友回應, 讀者迴響]
  advert: [廣告]
  notice: [免責聲明：本文僅供參考，投資人應自行判斷並承擔風險。, 本網站之文字與圖片，非經授權不得轉載。, 以上言論不代表本報立場，如有疑義請來信告知。]
ru:
  sites: [Заречный вестник, Северная линия, Град-Инфо]
  menu: [Главная, Политика, Экономика, Общество, Спорт, Культура, Афиша]
  names: [Инна Лаврова, Глеб Сорокин, Марат Юсупов, Вера Ильченко, Олег ДЕМИН, Алла Рябинина, Фёдор Кузин]
  headlines: [В области подорожал проезд в электричках, Старую водонапорную башню выставили на торги,
    Школьникам продлили каникулы из-за морозов, "Урожай гречихи вырос на треть", "Мэр: мост откроют к осени"]
  sentences: ["Об этом сообщили в пресс-службе областного правительства.",
    "По словам чиновников, на работы потребуется около 40 млн рублей.",
    "Жители уже направили несколько обращений, но ответа пока не получили.",
    "«Мы рассчитываем уложиться в срок», — заявил представитель подрядчика.",
    "В прошлом году этот показатель был почти вдвое ниже.",
    "Окончательное решение примут депутаты на ближайшем заседании.",
    "Эксперты считают, что этих мер будет недостаточно."]
  bylines: ["Автор: {}", "Текст: {}", "{}, корреспондент", "Подготовил {}", "{}", "{} | Заречный вестник"]
  leads: ["ТВЕРЬ - ИА Заречье, {}. ", "(Заречье, {}) – "]
  and: ", "
  credits: ["Фото: {}", "Редактор: {}", "Перевод: {}"]
  source: "Источник: {}"
  published: ["Опубликовано: {}"]
  modified: ["Обновлено {}"]
  months: [января, февраля, марта, апреля, мая, июня, июля, августа, сентября, октября, ноября, декабря]
  days: ["%d.%m.%Y", "%-d %B %Y", "%-d %B %Y г."]
  yearless: ["%-d %B"]
  yesterday: Вчера
  hours_ago: "{} часа назад"
  related: [Читайте также, Новости по теме]
  comments: [Комментарии, Мнения читателей]
  advert: [Реклама]
  notice: ["При использовании материалов гиперссылка на сайт обязательна.",
    "Редакция не несёт ответственности за достоверность сведений в рекламных объявлениях.",
    "Мнение авторов может не совпадать с позицией редакции."]
ja:
  sites: [北浜日報, やまなみ通信]
  menu: [ホーム, 国内, 国際, 経済, 科学, 連載]
  names: [高瀬真央, 小野寺健, 藤井 さくら, 森川悠人, 長谷部 彩, 西田亮]
  headlines: [路面電車の延伸、来春に着工へ, 地酒の輸出額が初めて１０億円超え, 廃校を宿泊施設に 住民らが運営, 大雪で高速道路が通行止め]
  sentences: [市によると、事業費は約３億円を見込んでいる。, 担当者は「多くの人に利用してほしい」と話した。, 前年の同じ時期と比べて２割増えた。,
    一方で、人手不足を心配する声も出ている。, 来月にも住民向けの説明会を開く予定だ。, 専門家は、長期的な支援が必要だと指摘している。]
  bylines: ["文：{}", "記者 {}", "執筆：{}", "（{}）", "取材・文／{}"]
  and: "、"
  credits: ["写真：{}", "編集：{}", "翻訳：{}"]
  source: "出典：{}"
  published: ["{} 公開", "公開日：{}"]
  modified: ["{} 更新", "最終更新：{}"]
  days: ["%Y年%-m月%-d日", "%Y/%m/%d", "%Y.%m.%d"]
  yearless: ["%-m月%-d日"]
  yesterday: 昨日
  hours_ago: "{}時間前"
  related: [関連記事, おすすめ]
  comments: [コメント, 読者の声]
  advert: [広告]
  notice: [本サイトの記事の無断転載はお断りします。, 掲載情報の正確性について、当社は一切の責任を負いません。]
ko:
  sites: [새벌일보, 누리뉴스]
  menu: [홈, 정치, 산업, 국제, 생활, 연예]
  names: [박하린, 정우석, 최은솔, 강민재, 윤다혜, 오세찬]
  headlines: ["전통시장 주차장, 다음 달 무료 개방", 사과 값 석 달째 오름세, 폐철도 구간에 산책로 조성, 청년 월세 지원 대상 늘린다]
  sentences: [시는 올해 안에 공사를 마칠 계획이라고 밝혔다., 지난해 같은 기간보다 12% 늘어난 수치다., 주민들은 대체로 환영하는 분위기다.,
    "다만 예산 확보가 과제로 남아 있다.", 관계자는 “불편이 없도록 하겠다”고 말했다., 전문가들은 추가 대책이 필요하다고 지적했다.]
  bylines: ["{} 기자", "{} 특파원", "글: {}", "{} 기자 desk@example.org"]
  leads: ["[새벌=누리] {} 기자 = ", "({} 기자) "]
  and: ", "
  credits: ["사진={}", "번역: {}"]
  source: "출처: {}"
  published: ["입력 {}", "등록 {}"]
  modified: ["수정 {}"]
  days: ["%Y.%m.%d", "%Y-%m-%d", "%Y년 %-m월 %-d일"]
  yearless: ["%-m월 %-d일"]
  yesterday: 어제
  hours_ago: "{}시간 전"
  related: [관련기사, 추천 기사]
  comments: [댓글, 독자 의견]
  advert: [광고]
  notice: [무단 전재 및 재배포를 금합니다., 이 정보는 투자 참고용이며 그 결과에 대한 책임은 이용자에게 있습니다.]
ar:
  sites: [صدى الساحل, أخبار الواحة]
  menu: [الرئيسية, سياسة, اقتصاد, رياضة, ثقافة, منوعات]
  names: [ليلى الحمداني, كريم منصور, هدى بن سالم, ياسر عبد الحق, نادية الشريف, طارق زيدان]
  headlines: [افتتاح سوق جديد للأسماك في الميناء, ارتفاع إنتاج التمور هذا الموسم, حملة لصيانة المدارس قبل الشتاء, تمديد ساعات عمل المكتبة العامة]
  sentences: ["وقال مسؤول في البلدية إن المشروع سينتهي خلال عام.", "وتبلغ الكلفة الإجمالية نحو خمسة ملايين دينار.",
    "ويأمل السكان أن تسهم الخطوة في توفير فرص عمل جديدة.", "وأشار التقرير إلى زيادة ملحوظة مقارنة بالعام الماضي.",
    "لكن بعض التجار أبدوا تحفظهم، وطالبوا بمهلة إضافية.", "ومن المقرر أن تعلن النتائج في الشهر المقبل."]
  bylines: ["بقلم {}", "كتب: {}", "إعداد: {}"]
  and: " و "
  credits: ["تصوير: {}", "ترجمة: {}", "تحرير: {}"]
  source: "المصدر: {}"
  published: ["نشر في {}"]
  modified: ["آخر تحديث: {}"]
  months: [يناير, فبراير, مارس, أبريل, مايو, يونيو, يوليو, أغسطس, سبتمبر, أكتوبر, نوفمبر, ديسمبر]
  days: ["%-d %B %Y", "%d/%m/%Y"]
  yearless: ["%-d %B"]
  yesterday: أمس
  hours_ago: "منذ {} ساعات"
  related: [اقرأ أيضا, أخبار ذات صلة]
  comments: [التعليقات, آراء القراء]
  advert: [إعلان]
  notice: ["جميع الحقوق محفوظة للناشر.", "الآراء المنشورة تعبر عن أصحابها ولا تعبر بالضرورة عن رأي الموقع."]
tr:
  sites: [Kıyı Postası, Yayla Haber]
  menu: [Gündem, Dünya, Ekonomi, Spor, Yaşam, Sağlık]
  names: [Elif Karaduman, Mert Özgür, Selin Aydoğdu, İlker Taş, Gökçe Yalın, Baran Çelik]
  headlines: [Zeytin hasadı erken başladı, Tarihi çarşıda yenileme tamamlandı, Öğrencilere ücretsiz ulaşım kararı, Göldeki su seviyesi yeniden yükseldi]
  sentences: ["Yetkililer, çalışmaların yıl sonuna kadar süreceğini açıkladı.", "Proje için yaklaşık 12 milyon lira ayrıldı.",
    "Mahalle sakinleri karardan memnun olduklarını söyledi.", "Geçen yılın aynı dönemine göre yüzde 15 artış yaşandı.",
    "Uzmanlar, ek önlemler alınması gerektiğini belirtiyor.", "Başvurular gelecek hafta başlayacak."]
  bylines: ["Haber: {}", "Yazar: {}", "{} / Muhabir"]
  and: " ve "
  credits: ["Fotoğraf: {}", "Editör: {}", "Çeviri: {}"]
  source: "Kaynak: {}"
  published: ["Yayınlanma: {}", "Giriş: {}"]
  modified: ["Güncelleme: {}"]
  months: [Ocak, Şubat, Mart, Nisan, Mayıs, Haziran, Temmuz, Ağustos, Eylül, Ekim, Kasım, Aralık]
  days: ["%d.%m.%Y", "%-d %B %Y"]
  yearless: ["%-d %B"]
  yesterday: Dün
  hours_ago: "{} saat önce"
  related: [İlgili haberler]
  comments: [Yorumlar, Okur görüşleri]
  advert: [Reklam]
  notice: ["Burada yer alan bilgiler yatırım tavsiyesi değildir.", "Haberler kaynak gösterilse dahi izinsiz yayımlanamaz."]
de:
  sites: [Oberlinder Anzeiger, Moorland Kurier]
  menu: [Start, Politik, Lokales, Wirtschaft, Kultur, Sport]
  names: [Jonas Wehrle, Maike von Ahlen, Sibel Korkmaz, Lutz Brandauer, Eva-Maria Rost, Nils Oppermann]
  headlines: [Hallenbad bleibt bis Ostern geschlossen, Winzer erwarten einen kleinen Jahrgang, "Streit um Windpark – jetzt entscheidet das Gericht", Neue Buslinie verbindet die Dörfer]
  sentences: ["Das teilte die Verwaltung am Nachmittag mit.", "Die Kosten werden auf rund zwei Millionen Euro geschätzt.",
    "Anwohner hatten sich mehrfach über den Zustand beschwert.", "„Wir sind auf einem guten Weg“, sagte die Bürgermeisterin.",
    "Ob das Land einen Teil übernimmt, ist noch offen.", "Im Vorjahr waren es nur halb so viele gewesen."]
  bylines: ["Von {}", "von {}", "Text: {}", "Autorin: {}"]
  and: " und "
  credits: ["Foto: {}", "Übersetzung: {}"]
  source: "Quelle: {}"
  published: ["Veröffentlicht am {}", "Erstellt: {}"]
  modified: ["Aktualisiert am {}"]
  months: [Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember]
  days: ["%d.%m.%Y", "%-d. %B %Y"]
  yearless: ["%-d. %B"]
  yesterday: Gestern
  hours_ago: "vor {} Stunden"
  related: [Mehr zum Thema, Lesen Sie auch]
  comments: [Kommentare, Leserstimmen]
  advert: [Anzeige]
  notice: ["Alle Rechte vorbehalten, auch die der auszugsweisen Wiedergabe.", "Für die Richtigkeit der Angaben wird keine Gewähr übernommen."]
fr:
  sites: [Le Courrier du Plateau, Rives Info]
  menu: [Accueil, France, Monde, Société, Sciences, Loisirs]
  names: [Maëlle Tournier, Hugo de Brissac, Samira Lahlou, Jean-Loup Ferrand, Clémence Vidal, Théo Marchal]
  headlines: [Le lycée agricole ouvre une fromagerie, Les vendanges avancées de dix jours, "Transports : la navette devient gratuite", Un cinéma associatif sauvé par ses abonnés]
  sentences: ["La décision a été annoncée à l’issue du conseil municipal.", "Le chantier devrait coûter près de 800 000 euros.",
    "Les riverains, eux, restent partagés.", "« C’est un soulagement », confie une commerçante du quartier.",
    "Une réunion publique sera organisée avant l’été.", "La fréquentation a progressé de 9 % en un an."]
  bylines: ["Par {}", "par {}", "{}, journaliste", "Texte : {}"]
  and: " et "
  credits: ["Photo : {}", "Traduit par {}"]
  source: "Source : {}"
  published: ["Publié le {}"]
  modified: ["Mis à jour le {}"]
  months: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]
  days: ["%d/%m/%Y", "%-d %B %Y"]
  yearless: ["%-d %B"]
  yesterday: Hier
  hours_ago: "il y a {} heures"
  related: [À lire aussi, Sur le même sujet]
  comments: [Commentaires, Vos réactions]
  advert: [Publicité]
  notice: ["Tous droits réservés pour tous pays.", "Ces informations sont données à titre indicatif et n’engagent pas l’éditeur."]
it:
  sites: [L’Eco della Valle, Cronache del Golfo]
  menu: [Home, Cronaca, Politica, Economia, Cultura, Sport]
  names: [Chiara Bellandi, Matteo Di Salvo, Ilaria Conti, Renzo Paganelli, Giada Moretti, Luca Ferraris]
  headlines: [Riapre la funicolare dopo due anni, Raccolta delle olive in calo del venti per cento, Il teatro comunale cerca un gestore, Nuovi orari per il mercato del sabato]
  sentences: ["Lo ha annunciato il sindaco durante una conferenza stampa.", "I lavori costeranno circa un milione di euro.",
    "I residenti chiedono da tempo un intervento.", "«Era ora», commenta il titolare di un bar della piazza.",
    "La gara sarà pubblicata entro la fine del mese.", "Rispetto allo scorso anno, le richieste sono raddoppiate."]
  bylines: ["di {}", "Di {}", "A cura di {}"]
  and: " e "
  credits: ["Foto di {}", "Traduzione di {}"]
  source: "Fonte: {}"
  published: ["Pubblicato il {}"]
  modified: ["Aggiornato il {}"]
  months: [gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre, novembre, dicembre]
  days: ["%d/%m/%Y", "%-d %B %Y"]
  yearless: ["%-d %B"]
  yesterday: Ieri
  hours_ago: "{} ore fa"
  related: [Leggi anche]
  comments: [Commenti, La parola ai lettori]
  advert: [Pubblicità]
  notice: ["Riproduzione riservata.", "Le informazioni riportate non costituiscono una sollecitazione all’investimento."]
