credits:
  author: [di, autore, autrice, scritto da, a cura di, testo di, articolo di]
  photographer: [foto di]
  translator: [traduzione, traduzione di, tradotto da]
  source: [fonte]
jobs: [giornalista, corrispondente, inviato, inviata, dal nostro inviato, dalla nostra inviata]
given_names: [alessandro chiara davide federico francesca francesco giovanni giulia giuseppe luca marco matteo paolo
    roberto stefano]
and: [e]
clutter: [condividi, commenti, lettura, lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica]
outlets: [redazione, ansa]
stamps:
  published: [pubblicato, pubblicato il]
  modified: [aggiornato, aggiornato il, aggiornamento, ultimo aggiornamento, modifica]
months: {1: [gennaio, gen], 2: [febbraio], 3: [marzo], 4: [aprile], 5: [maggio, mag], 6: [giugno, giu], 7: [luglio, lug],
  8: [agosto, ago], 9: [settembre, set], 10: [ottobre, ott], 12: [dicembre, dic]}
date_fillers: [alle, ore]
days_ago: {0: [oggi], 1: [ieri]}
ago: [fa]
units: {minutes: [minuto, minuti], hours: [ora, ore], days: [giorno, giorni], weeks: [settimana, settimane]}
cues:
  related: [leggi anche, articoli correlati, potrebbe interessarti]
  promotion: [abbonati, iscriviti, seguici]
  legal: [riproduzione riservata, diritti riservati]
  advert: [pubblicità]
  comments: [commenti, rispondi]
walls:
  blocked: [riservato agli abbonati, accetta tutto]
  other: [non trovata]
long_units: [mese, mesi, anno, anni]
not_posting_time: [iscritto, registrato, modificato, iscritto il, iscritto dal, data registrazione]
counts: {replies: [risposte, commenti], views: [visite, visualizzazioni]}
next_page: [pagina successiva, articoli meno recenti, post più vecchi]
next: [successiva, successivo, avanti, prossima, prossimo, successivi, succ, seguente]
previous: [precedente, indietro]
before_poster: [inviato da, scritto da]
after_poster: [ha scritto, ha detto]
next_story: [articolo successivo]
