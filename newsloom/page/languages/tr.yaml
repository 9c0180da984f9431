credits:
  author: [yazar, yazan, haber, hazırlayan]
  editor: [editör, haberi giren]
  photographer: [fotoğraf, fotoğraflar, foto, kamera]
  translator: [çeviri, çeviren]
  source: [kaynak]
jobs: [muhabir, muhabiri]
given_names: [ahmet ali ayşe burak can elif emre fatih fatma hasan hüseyin ibrahim mehmet merve murat mustafa zeynep]
and: [ve]
clutter: [paylaş, yorum, yorumlar, abone ol, takip et, pazartesi, salı, çarşamba, perşembe, cuma, cumartesi, pazar]
outlets: [ajansı, gazetesi, merkezi]
stamps:
  published: [yayınlanma, yayın tarihi, giriş, giriş tarihi, oluşturulma, eklenme]
  modified: [güncelleme, son güncelleme, güncellenme, güncellendi]
months: {1: [ocak, oca], 2: [şubat, şub], 3: [mart], 4: [nisan, nis], 5: [mayıs], 6: [haziran, haz], 7: [temmuz, tem],
  8: [ağustos, ağu], 9: [eylül, eyl], 10: [ekim, eki], 11: [kasım, kas], 12: [aralık, ara]}
date_fillers: [saat]
days_ago: {0: [bugün], 1: [dün]}
ago: [önce]
units: {minutes: [dakika, dk], hours: [saat], days: [gün], weeks: [hafta]}
cues:
  related: [ilgili haberler, ilginizi çekebilir, çok okunanlar]
  promotion: [abone ol, takip edin, tıklayın]
  legal: [hakları saklıdır, izinsiz]
  advert: [reklam]
  comments: [yorumlar, yorum yap]
  credit: ["kaynak:"]
walls:
  blocked: [giriş yapın, abonelere özel]
  other: [bulunamadı]
long_units: [ay, yıl]
counts: {replies: [cevap, yanıt, yorum], views: [görüntüleme]}
next_page: [sonraki sayfa]
next: [sonraki, ileri]
previous: [önceki]
not_posting_time: [kayıt tarihi, üyelik tarihi, katılım]
