title: '[data-part=headline]'
authors: '[data-part=writer]'
published: time
body: '[data-part=standfirst], [data-part=text]'
may_lack: [authors]
