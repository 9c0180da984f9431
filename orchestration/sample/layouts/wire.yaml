title: .release > h3::text
authors: .facts .writer::text
published: .facts .issued::text
body: .release > p:not(.legal)
may_lack: [authors]
