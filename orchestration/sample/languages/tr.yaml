code: tr
time_format: "{time:%d.%m.%Y %H:%M}"
sections: [Gündem, Ekonomi, Spor]
words:
  by: "Yazar: "
  and: " ve "
  more: İlgili haber
  comments: Yorumlar
  comment: Çok güzel bir haber, teşekkürler.
  advert: Tatil fırsatlarını kaçırmayın
  rights: Tüm hakları saklıdır.
sites:
  - name: yayla-postasi.example
    masthead: Yayla Postası
    layout: blog
    editor: Murat Erdem
    photographer: Selin Koç
    reader: Hasan Güler
    stories:
      - title: Köy okuluna güneş panelleri kuruldu
        authors: [Elif Karaca]
        published: 2025-03-25T09:40:00+03:00
        body:
          - Kışın sık sık elektriksiz kalan sınıflar artık kendi enerjisini üretiyor.
          - Masrafları, yıllar önce bu okuldan mezun olan mühendisler karşıladı.
      - title: Tarihi çeşmeden yeniden su akıyor
        published: 2025-07-17T16:25:00+03:00
        body:
          - Ustalar, ağaç köklerinin tıkadığı toprak boruları tek tek temizledi.
          - Açılışta mahalle sakinlerine vişne şerbeti dağıtıldı.
      - title: Kadın kooperatifi ilk ihracatını yaptı
        authors: [Deniz Yalçın, Burak Şahin]
        published: 2025-10-20T13:05:00+03:00
        body:
          - Otuz üreticinin kuruttuğu iki ton kayısı dün kamyonla yola çıktı.
          - Ortaklar, kazançlarıyla bir soğuk hava deposu yaptırmayı planlıyor.
