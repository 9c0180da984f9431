title: article h1
authors: .byline a[rel=author]
published: time.published::attr(datetime)
body: .story
drop: [figure]
may_lack: [authors]
