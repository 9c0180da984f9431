credits:
  author: [par, auteur, autrice, écrit par, rédigé par, texte, propos recueillis par, publié par]
  editor: [édité par]
  photographer: [crédit, crédit photo, photographe]
  translator: [traduit par, traduction]
jobs: [journaliste, correspondant, correspondante, envoyé spécial, envoyée spéciale, rédacteur, rédactrice]
given_names: [alain antoine camille céline claude éric françois guillaume hélène isabelle jacques jean julien laurent
    louis marie mathieu michel nathalie nicolas olivier philippe pierre stéphane sylvie thierry vincent]
and: [et, avec]
prepositions: [à, pour]
clutter: [partager, commentaires, lecture, temps de lecture, accueil, lundi, mardi, mercredi, jeudi, vendredi, samedi,
  dimanche]
outlets: [rédaction]
stamps:
  published: [publié, publié le, mis en ligne]
  modified: [mis à jour, mis à jour le, mise à jour, modifié, modifié le]
months: {1: [janvier, janv], 2: [février, févr, fév], 3: [mars], 4: [avril, avr], 6: [juin], 7: [juillet, juil],
  8: [août], 9: [septembre], 10: [octobre], 11: [novembre], 12: [décembre, déc]}
date_fillers: [er, à]
days_ago: {0: ["aujourd'hui", aujourd’hui], 1: [hier], 2: [avant-hier]}
ago: [il y a]
units: {hours: [heure, heures], days: [jour, jours], weeks: [semaine, semaines]}
one: [un, une]
cues:
  related: [lire aussi, à lire, voir aussi, sur le même sujet, les plus lus]
  promotion: [abonnez-vous, inscrivez-vous, suivez-nous]
  legal: [droits réservés, reproduction interdite]
  advert: [publicité]
  comments: [commentaires, répondre]
walls:
  blocked: [réservé aux abonnés, activez javascript, tout accepter, connectez-vous]
  other: [introuvable, "n'existe pas"]
long_units: [mois, an, ans]
before_poster: [de, par, posté par]
after_poster: [dit, a écrit, le]
not_posting_time: [inscription, inscrit, enregistré, modifié, édité, date d'inscription, membre depuis]
post_controls: [répondre, citer, signaler, partager]
ranks: [membre, modérateur]
counts: {replies: [réponses, réponse, commentaires], views: [vues, affichages]}
next_page: [page suivante, articles plus anciens, articles précédents, messages plus anciens]
next: [suivant, suivante, suivants, suivantes, suiv]
next_story: [article suivant, sujet suivant]
previous: [précédent, précédente, dernière]
standings: {1.0: [modérateur, administrateur], 0.3: [membre], 0.0: [nouveau membre, invité]}
