# The prompt library. A page gets the first template that fits it; the last fits every page.
# Adapters record the version that they were trained with, so raise it with any change here.
version: 1

answers:
  pointing: Answer with ids in JSON.
  writing: Write the fields out in JSON.

templates:
  - kind: portal
    languages: [zh-Hans, zh-Hant, ja, ko]
    tasks:
      - Parse this portal page.
      - Find the headline, without the site or channel.
      - Find the reporters, also in the lead; no editor or source.
      - Find the publication time, not today's.
      - Find the body, without notices.

  - kind: agency
    marked_by: >-
      meta[property="og:site_name"]:is([content*="agenc" i], [content*="agentur" i], [content*="ajans" i],
      [content*="wire" i], [content*="агентств" i], [content*="وكالة"])
    tasks:
      - Parse this agency report.
      - Find the headline, not a related one.
      - Find the writers, also in the last line; no editor or translator.
      - Find the publication time, not the update.
      - Find the body, without adverts.

  - kind: blog
    marked_by: >-
      meta[name="generator"]:is([content*="wordpress" i], [content*="blogger" i], [content*="ghost" i]),
      [itemtype$="BlogPosting"]
    tasks:
      - Parse this blog post.
      - Find its title, not the blog's or a sidebar's.
      - Find the author; no commenter or editor.
      - Find the posting time, not a comment's.
      - Find the body, without comments.

  - kind: newspaper
    tasks:
      - Parse this news page.
      - Find the headline, not a menu's or a sidebar's.
      - Find the writers; no editor or translator.
      - Find the publication time, not the update.
      - Find the body, without adverts.
