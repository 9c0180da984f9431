credits:
  author: [글쓴이, 작성자, 글=, "글:", 취재=]
  editor: [편집=, "편집:", 편집인, 편집자]
  photographer: [사진, 촬영]
  translator: [번역]
  source: [출처, 자료=]
closing_credits:
  author: [기자, 특파원, 인턴기자, 선임기자, 객원기자, 전문기자, 수습기자, 논설위원, 리포터]
  source: [제공]
surnames: [김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류나진지엄채원천방공현함변염여추도소석선설마길연]
clutter: [댓글, 공유, 구독, 인쇄, 이메일, 다른기사]
outlets: [뉴스, 일보, 신문, 방송]
stamps:
  published: [입력, 기사입력, 등록, 승인, 발행, 송고]
  modified: [수정, 최종수정, 업데이트]
days_ago: {0: [오늘], 1: [어제], 2: [그제]}
ago: [전]
units: {seconds: [초], minutes: [분], hours: [시간], days: [일], weeks: [주]}
day_halves: {am: [오전], pm: [오후]}
cues:
  related: [관련기사, 관련 기사, 많이 본, 추천 기사]
  promotion: [구독, 제보, 로그인]
  legal: [무단, 재배포, 저작권]
  advert: [광고]
  caption: [사진]
  comments: [댓글]
walls:
  blocked: [로그인이 필요, 유료 회원]
  other: [찾을 수 없]
long_units: [개월, 년]
counts: {replies: [댓글], views: [조회], likes: [추천]}
multipliers: {1000: [천], 10000: [만]}
next_page: [다음 페이지]
next: [다음]
next_story: [다음 글, 다음글, 다음 기사]
previous: [이전]
not_posting_time: [가입일]
forums: [게시판]
