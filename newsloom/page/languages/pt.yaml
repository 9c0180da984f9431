outlets: [redação]
stamps: {modified: [atualizado]}
months: {1: [janeiro], 2: [fevereiro, fev], 3: [março], 5: [maio], 6: [junho], 7: [julho], 9: [setembro],
  10: [outubro, out], 11: [novembro], 12: [dezembro]}
date_fillers: [às]
days_ago: {0: [hoje], 1: [ontem]}
ago: [há, atrás]
units: {days: [dia, dias]}
cues:
  related: [leia também, leia mais, veja também]
  legal: [direitos reservados]
  advert: [publicidade]
  comments: [comentários]
long_units: [mês, ano, anos]
counts: {replies: [respostas, comentários], views: [visualizações, exibições]}
next_page: [próxima página, página seguinte, postagens mais antigas]
next: [próxima, próximo, seguinte, próximos, próximas, avançar]
after_poster: [disse, escreveu]
not_posting_time: [registado, registrado em, membro desde, data de inscrição]
previous: [anterior]
forums: [fórum]
