# Every word is in lower case. A language needs only the keys that it has words for.

# Words that introduce a name, by the role that they give it.
credits:
  author: [by, written by, story by, words by, reporting by, reported by, report by, text by, posted by, published by,
    submitted by, article by, analysis by, opinion by, review by, author, authors, author(s), byline, about the author]
  editor: [edited by, editing by, reviewed by, fact checked by, fact-checked by, medically reviewed by]
  photographer: [photo, photos, photo by, photos by, photograph, photographs, photograph by, photographs by, photography,
    photography by, photographer, image, images, image by, picture, pictures, credit, photo credit, image credit,
    illustration, illustration by, video by, courtesy of]
  translator: [translated by, translation, translation by, translator]
  source: [source, sources, via]
  contributor: [additional reporting by, produced by, designed by, graphics by, research by, powered by, sponsored by,
    styled by, styling by, contributions from, contributions by]
# Job titles, which stand on either side of a writer's name.
jobs: [reporter, reporters, correspondent, correspondents, writer, writers, staff writer, staff reporter, columnist,
  contributor, contributing writer, journalist, editor, editor-in-chief, senior, chief, deputy, freelance, producer,
  analyst, critic, intern, special to, guest, contributing, opinion writer, managing editor, associate editor]
# Words that follow a name, by the role that they give it.
closing_credits:
  contributor: [contributed]
and: [and, with]
# After a name, these introduce a place or an outlet.
prepositions: [in, for, at, of, from, "on"]
# Lower-case words inside names.
particles: [de, del, della, di, da, das, dos, du, la, le, van, von, der, den, ter, ten, bin, ibn, al, el, zu, the]
suffixes: [jr, sr, ii, iii, phd, ph.d, md, m.d, ms, msc, mph, mba, rn, rd, rdn, ld, cfa, cfp, cpa, esq, obe]
honorifics: [dr, prof, professor, mr, mrs, rev]
# Common given names and endings of family names: a hint that two words are a person.
given_names: [aaron adam alan alex alexander alexandra alice alison amanda amy andrea andrew andy angela ann anna anne
    anthony ashley barbara ben benjamin beth bill bob brad brandon brian brooke bruce caitlin carl carol caroline
    catherine charles charlie charlotte chris christian christina christine christopher claire colin craig dan daniel
    danielle dave david dennis diana donald doug dylan ed edward elizabeth ellen emily emma eric erin frank gary george
    grace graham greg hannah harry heather helen henry holly ian jack jacob jake james jamie jane jason jeff jeffrey
    jennifer jenny jeremy jessica jill jim joe john jon jonathan jordan joseph josh joshua julia julie justin karen kate
    katherine katie keith kelly ken kevin kim kristen kyle laura lauren liam linda lisa liz lucy luke margaret maria
    mark martin mary matt matthew max megan melissa michael michelle mike molly nancy natalie nathan neil nicholas nick
    nicole oliver olivia oscar patrick paul peter phil philip rachel rebecca richard rick rob robert robin ron ross ruth
    ryan sam samantha samuel sara sarah scott sean sharon simon sophie stephanie stephen steve steven susan thomas tim
    timothy todd tom tony tyler victoria will william zach]
family_endings: [son, sen, man, mann, berg, stein, ski, ska, sky, ez, ini, elli, oğlu]
# Words in bylines that are no part of a name.
clutter: [email, e-mail, follow, share, comment, comments, min read, minute read, minutes, print, subscribe, twitter,
  facebook, linkedin, view all posts, read more, contact, advertisement, home, monday, tuesday, wednesday, thursday,
  friday, saturday, sunday, tues, wed, thur, thurs, fri, leave a comment, tags,
  category, filed under, date, views]
# Clutter before a date, and elsewhere part of a name.
namelike_weekdays: [mon, tue, thu]
# Words that make a name an organisation's.
outlets: [news, press, times, post, daily, staff, team, desk, media, agency, reuters, afp, ap, admin, editorial, editors,
  online, tv, radio, magazine, journal, today, report, tribune, herald, gazette, service, wire, network]

stamps:
  published: [published, first published, originally published, posted, publication date, created, released]
  modified: [updated, last updated, update, modified, last modified, edited, revised]
months:
  1: [january, jan]
  2: [february, feb]
  3: [march, mar]
  4: [april, apr]
  5: [may]
  6: [june, jun]
  7: [july, jul]
  8: [august, aug]
  9: [september, sep, sept]
  10: [october, oct]
  11: [november, nov]
  12: [december, dec]
# What may stand between a day, its month, its year and the time.
date_fillers: [st, nd, rd, th, of, at]
# Days before the fetch.
days_ago: {0: [today], 1: [yesterday], 2: [day before yesterday]}
ago: [ago]
units:
  seconds: [second, seconds, sec, secs]
  minutes: [minute, minutes, min, mins, m]
  hours: [hour, hours, hr, hrs, h]
  days: [day, days, d]
  weeks: [week, weeks]
one: [a, an, one]
day_halves: {am: [am, a.m., a.m], pm: [pm, p.m., p.m]}
# Only abbreviations with one meaning.
zones:
  "+00:00": [z, utc, gmt]
  "+01:00": [cet, bst]
  "+02:00": [cest, eet, sast]
  "+03:00": [eest, msk]
  "+08:00": [hkt, sgt]
  "+09:00": [jst, kst]
  "+10:00": [aest]
  "+11:00": [aedt]
  "-04:00": [edt]
  "-05:00": [est, cdt]
  "-06:00": [mdt]
  "-07:00": [pdt, mst]
  "-08:00": [pst]

# Phrases that tell what a block, or a whole page, is.
cues:
  related: [read more, read also, also read, related, see also, more from, more on, recommended, you may also,
    you might also, most read, most popular, trending, read next, up next, "more:", "watch:", "read:", latest]
  promotion: [subscribe, sign up, newsletter, follow us, click here, download, donate, support us, share this, log in,
    sign in, our app, join our, follow him, follow her, on twitter, on facebook, email us, contact us, tap here]
  legal: [all rights reserved, copyright, ©, disclaimer, privacy policy, terms of, cookies, affiliate, commission,
    views expressed, may not be, originally appeared, originally published]
  advert: [advertisement, sponsored, continues below]
  caption: [photo, getty, image, credit, pictured, photograph, screenshot, file photo, shutterstock]
  comments: [comments, leave a reply, leave a comment, responses, discussion, reply]
  credit: [contributed to this, reporting by, editing by, can be reached, is a reporter, is a writer, is a freelance,
    is a senior, is a staff, about the author, written by, "source:"]
walls:
  blocked: [enable javascript, javascript is disabled, javascript is required, subscribe to continue, subscribe to read,
    subscribers only, log in to continue, sign in to continue, log in to read, sign in to read, access denied,
    are you a robot, verify you are human, checking your browser, just a moment, accept cookies, accept all,
    we value your privacy, before you continue, already a subscriber, captcha, you do not have permission,
    you must be logged in, you are not authorised, you are not authorized]
  other: ["404", not found, no longer available, does not exist, server error, service unavailable, bad gateway,
    could not be found, no thread specified, invalid thread, has been deleted, has been removed]

# Threads and listings.
# Units of "3 years ago", which is too vague to give a date.
long_units: [month, months, mo, mos, mon, year, years, yr, yrs, y, w, wk, wks]
before_poster: [by, posted by, started by, post by, reply by, submitted by, written by, from, author, last post by]
after_poster: [says, said, wrote, writes, replied, commented, asked, answered, posted, "on", at]
# Words before a time that is not the post's own.
not_posting_time: [joined, join date, registered, member since, since, edited, last edit, modified, updated, last seen,
  last visit, last active, last online, date registered, date joined, registration date]
post_controls: [reply, quote, report, share, like, likes, thanks, permalink, link, edit, delete, flag, top, follow,
  offline, online, posts, messages, location, joined, profile, view profile, send message, subscribe, bookmark, e-mail,
  email, pm, website, username, reply with quote, click to expand, show more, read more, log in, date, posted, sent]
ranks: [member, moderator, administrator, newbie, senior, junior, veteran, regular, contributor, level, guru, expert,
  novice, beginner, registered user, staff, participant, keymaster, enthusiast, apprentice]
counts:
  replies: [replies, reply, comments, comment, answers, answer, responses, posts]
  views: [views, view, viewed, reads, hits]
  likes: [likes, like, points, point, votes, vote, upvotes, kudos, thanks]
multipliers: {1000: [k], 1000000: [m]}
next_page: [next page, older posts, older entries, older articles, older stories, older comments, next results,
  older news, older topics, older threads]
# These may also lead to the next story.
next: [next, older, more results, load more]
next_story: [next post, next article, next story, next topic, next thread, next entry, next month, next day]
previous: [previous, prev, newer, back, first, last]
forums: [forum, forums, community, discussion, discussions, message board]
# What a poster's rank counts for in a post's weight, from 0 to 1. Of several words in a rank, the first decides.
standings:
  1.0: [administrator, admin, moderator, staff]
  0.6: [senior, veteran, guru, expert, vip]
  0.3: [member, regular, contributor]
  0.0: [newbie, junior, new member, new user, guest, banned]
