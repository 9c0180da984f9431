credits:
  author: [por, autora, escrito por, texto]
  translator: [traducción, traducido por]
  source: [fuente]
jobs: [periodista, corresponsal, redactor, redactora]
given_names: [alberto alejandro ana antonio carlos carmen cristina diego elena fernando francisco javier jorge josé juan
    luis lucía maría marta miguel pablo pedro rafael sergio]
and: ["y"]
outlets: [redacción, efe, agencia]
stamps: {published: [publicado], modified: [actualizado, actualización]}
months: {1: [enero, ene], 2: [febrero], 4: [abril, abr], 5: [mayo], 6: [junio], 7: [julio], 9: [septiembre],
  10: [octubre], 11: [noviembre], 12: [diciembre]}
date_fillers: [de, del, a las]
days_ago: {0: [hoy], 1: [ayer]}
ago: [hace]
units: {minutes: [minutos], hours: [hora, horas], days: [día, días], weeks: [semana, semanas]}
cues:
  related: [lee también, te puede interesar, más información]
  promotion: [suscríbete, síguenos]
  legal: [derechos reservados]
  advert: [publicidad]
  comments: [comentarios]
long_units: [mes, meses, año, años]
multipliers: {1000: [mil]}
before_poster: [por]
after_poster: [dice, dijo, escribió]
not_posting_time: [registrado, ingreso, editado, fecha de ingreso, fecha de registro, miembro desde]
counts: {replies: [respuestas, comentarios], views: [vistas, visitas]}
next_page: [página siguiente, siguiente página, entradas antiguas, entradas anteriores]
next: [siguiente, siguientes, sig, próximo]
previous: [anterior, última]
forums: [foro, foros]
next_story: [artículo siguiente, siguiente artículo, tema siguiente]
