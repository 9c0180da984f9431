title: .entry-title
authors: .entry-meta .author
published: //meta[@property="article:published_time"]/@content
body: .entry-content
drop: [.related-posts]
may_lack: [authors]
