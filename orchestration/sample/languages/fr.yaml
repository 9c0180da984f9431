code: fr
time_format: "{time.day} {month} {time.year} à {time:%H:%M}"
months: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]
sections: [Région, Société, Culture]
words:
  by: "Par "
  photo: "Photo : "
  advert: Votre croisière à moitié prix
  rights: Tous droits réservés.
sites:
  - name: echo-des-marais.example
    masthead: L'Écho des marais
    layout: magazine
    feed: rss
    editor: Odile Perrin
    photographer: Bastien Roux
    reader: promeneuse
    stories:
      - title: Le facteur fait sa tournée en barque
        authors: [Camille Berthier]
        published: 2025-01-28T08:20:00+01:00
        body:
          - Depuis la crue, douze maisons ne sont plus accessibles par la route.
          - Il leur apporte chaque matin le courrier, le pain et les nouvelles du bourg.
      - title: Un moulin produit de nouveau sa farine
        authors: [Hugo Lemaire, Inès Marchal]
        published: 2025-05-13T17:30:00+02:00
        body:
          - Il aura fallu sept ans aux bénévoles pour remonter les ailes et retailler les meules.
          - Trois boulangers ont déjà réservé toute la récolte de sarrasin.
      - title: La cantine passe aux légumes du village
        published: 2025-10-14T12:15:00+02:00
        body:
          - La mairie a embauché une maraîchère pour nourrir ses cent quarante écoliers.
          - Le prix du repas ne change pas, et les restes ont diminué d'un tiers.
