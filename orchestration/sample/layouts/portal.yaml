title: //div[@class="tit"]
authors: //div[@class="zz"]/span/text()
published: //span[@id="pubtime"]
body: //div[@id="content"]/p
drop: ['//p[@class="gg"]']
may_lack: [authors]
