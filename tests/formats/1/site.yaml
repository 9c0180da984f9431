version: 1
name: gazette
language: en
start_urls: https://gazette.example.org/
feeds: [https://gazette.example.org/rss]
sitemaps: [https://gazette.example.org/sitemap.xml]
crawl:
  max_pages: 500
  max_depth: 2
  max_list_pages: 5
  delay: 2s
  timeout: 1m
  time_limit: 1h
  revisit: [6h, 1w]
  proxy: http://proxy.example.org:3128
  headers: {Accept-Language: en}
  cookies: {consent: given}
article:
  - when: article
    title: //h1
    authors: .byline a::text
    published: .dateline
    body: div.story-text
    drop: [figure]
    drop_text: [Sign up to our newsletter]
    may_lack: [authors]
    strict: true
    trust: [title]
thread:
  - post: div.post
    title: h1
    text: div.message
    author: a.username
    published: span.date
    level: .rank
    likes: .likes
    next: a[rel="next"]
listing:
  - entry: tr
    link: a.topic-title
    modified: td:last-child
    replies: td.replies
    views: td.views
