code: de
time_format: "{time:%d.%m.%Y, %H:%M} Uhr"
sections: [Region, Wirtschaft, Sport]
words:
  by: "Von "
  and: " und "
  photo: "Foto: "
  updated: "Aktualisiert: "
  more: Meistgelesen
  advert: Winterreifen jetzt günstiger
  rights: Alle Rechte vorbehalten.
sites:
  - name: talbote.example
    masthead: Der Talbote
    layout: broadsheet
    editor: Uwe Brandner
    photographer: Silke Hartung
    reader: Bergfreund
    stories:
      - title: Dorfladen öffnet künftig rund um die Uhr
        authors: [Jonas Weidner]
        published: 2025-02-20T06:30:00+01:00
        body:
          - Wer eine Mitgliedskarte hat, kann in Oberau ab März auch nachts einkaufen und selbst kassieren.
          - Die Genossenschaft hofft, damit ihre Verluste der letzten Jahre auszugleichen.
      - title: Biber setzt Radweg unter Wasser
        published: 2025-06-24T15:10:00+02:00
        body:
          - Ein Damm am Mühlbach staut das Wasser inzwischen knietief über den Asphalt.
          - Weil das Tier geschützt ist, baut die Gemeinde nun einen Steg aus Lärchenholz.
      - title: Seilbahn bringt die Milch ins Tal
        authors: [Lena Köhler, Emre Aydin]
        published: 2025-09-16T11:45:00+02:00
        body:
          - Vier Almen schicken ihre Kannen seit dem Sommer mit der ersten Gondel zur Molkerei.
          - Das erspart dem Tankwagen täglich eine Stunde auf der steilen Forststraße.
