title: //table[@id="main"]/tr[1]//b
authors: //table[@id="main"]/tr/td/i
published: //table[@id="main"]/tr[2]
body: //table[@id="main"]/tr[3]/td
may_lack: [authors]
