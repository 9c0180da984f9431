credits:
  author: [von, autor, autorin, autoren, text, text von, ein artikel von, ein kommentar von, ein beitrag von,
    geschrieben von, verfasst von, interview, interview von, veröffentlicht von]
  editor: [bearbeitet von, redigiert von, chefredakteur]
  photographer: [foto, fotos, bild, bilder, fotograf, bildquelle]
  translator: [übersetzung, übersetzt von, aus dem englischen von]
  source: [quelle, quellen, mit material von]
  contributor: [mitarbeit]
jobs: [redakteur, redakteurin, korrespondent, korrespondentin, reporterin, journalistin]
given_names: [andreas anja annika bernd birgit christoph claudia dirk fabian felix florian franziska hans heike jan jana
    jens johannes jonas jörg jürgen katharina kathrin katja klaus lars lea lena lukas manuel marc marcus markus matthias
    moritz nina petra philipp ralf sabine sandra sebastian stefan stefanie susanne sven thorsten tobias ulrich uwe
    wolfgang]
and: [und]
prepositions: [aus, für, am, um]
clutter: [teilen, drucken, kommentare, kommentar, lesezeit, uhr, merken, anzeige, startseite, montag, dienstag, mittwoch,
  donnerstag, freitag, samstag, sonntag]
outlets: [redaktion, zeitung, dpa, nachrichten]
stamps:
  published: [veröffentlicht, erstellt, publiziert, erschienen]
  modified: [aktualisiert, zuletzt aktualisiert, geändert, stand]
months: {1: [januar, jänner], 2: [februar], 3: [märz, mär, mrz], 5: [mai], 6: [juni], 7: [juli], 10: [oktober, okt],
  12: [dezember, dez]}
date_fillers: [um, uhr]
days_ago: {0: [heute], 1: [gestern], 2: [vorgestern]}
ago: [vor]
units: {seconds: [sekunden], minutes: [minuten], hours: [stunde, stunden, std], days: [tag, tagen], weeks: [woche, wochen]}
one: [einer, einem]
zones: {"+01:00": [mez], "+02:00": [mesz]}
cues:
  related: [lesen sie auch, mehr zum thema, auch interessant, auch lesen, weiterlesen, meistgelesen, lesen sie hier]
  promotion: [abonnieren, folgen sie, anmelden, jetzt testen, hier klicken]
  legal: [rechte vorbehalten, datenschutz, externe inhalte, externen inhalt, einwilligung]
  advert: [anzeige, werbung]
  caption: [foto, "bild:", symbolbild]
  comments: [kommentare, antworten]
  credit: ["quelle:"]
walls:
  blocked: [nur für abonnenten, jetzt weiterlesen, alle akzeptieren, javascript aktivieren, aktivieren sie javascript]
  other: [nicht gefunden]
long_units: [monat, monaten, jahr, jahren]
before_poster: [von, geschrieben von, verfasst von, beitrag von, erstellt von, autor]
after_poster: [sagt, schrieb, schreibt, am]
not_posting_time: [registriert, dabei seit, mitglied seit, seit, anmeldedatum, angemeldet, bearbeitet, geändert,
  beigetreten, anmeldungsdatum, registrierungsdatum, registrierung]
post_controls: [antworten, zitieren, zitat, melden, teilen, danke, nach oben, beiträge, wohnort, profil, datum,
  geschrieben, verfasst, antwort]
ranks: [mitglied, benutzer, neuling, stammgast]
counts: {replies: [antworten, antwort, kommentare], views: [zugriffe, aufrufe, ansichten], likes: [gefällt mir]}
multipliers: {1000: [tsd], 1000000: [mio]}
next_page: [nächste seite, ältere beiträge, ältere einträge, ältere artikel, seite vor]
next: [weiter, nächste, vorwärts, ältere, nächster, nächstes]
next_story: [nächster beitrag, nächster artikel, nächstes thema]
previous: [zurück, vorherige, neuere, erste, letzte]
standings: {0.6: [stammgast, erfahrener benutzer], 0.3: [mitglied, benutzer], 0.0: [neuling, neuer benutzer, gast]}
