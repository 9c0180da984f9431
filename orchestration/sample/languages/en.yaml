code: en
time_format: "{time.day} {month} {time.year}, {time:%H:%M}"
months: [January, February, March, April, May, June, July, August, September, October, November, December]
sections: [Local, Business, Sport]
words:
  by: "By "
  and: " and "
  editor: "Edited by "
  photo: "Photograph: "
  source: "Source: "
  published: "Published "
  updated: "Updated "
  more: Most read
  comments: Comments
  comment: About time, too. I have been saying this for years.
  advert: Half-price mattresses this week
  rights: All rights reserved.
sites:
  - name: harbour-gazette.example
    masthead: Harbour Gazette
    layout: broadsheet
    feed: rss
    editor: Colin Tarrant
    photographer: Ines Barlow
    reader: oldsalt
    stories:
      - title: Night ferry returns after six years
        authors: [Maren Okafor]
        published: 2025-03-04T09:15:00+00:00
        body:
          - The late crossing to Gull Island will sail again from April, the port authority said on Tuesday.
          - Nurses who work there had been sleeping at the clinic between shifts. A single fare will cost four pounds.
      - title: Divers find bell of lost trawler
        authors: [Tom Ashdown, Priya Nair]
        published: 2025-05-19T16:40:00+01:00
        body:
          - Two amateur divers have raised the brass bell of a trawler that sank in fog off Kettle Point.
          - It lay under thirty metres of water, wrapped in old netting.
          - Relatives of the crew want it hung in the lifeboat station.
      - title: Fish market to close for roof repairs
        published: 2025-09-22T07:05:00+01:00
        body:
          - Traders will move to the coach park for eight weeks while rusted beams are replaced.
          - The morning auction keeps its usual hours, and ice will be brought in by lorry.
  - name: prairie-ledger.example
    masthead: The Prairie Ledger
    layout: blog
    editor: Dale Hutchins
    photographer: Rosa Quill
    reader: Wendy Sorensen
    stories:
      - title: Grain elevator becomes a climbing gym
        authors: [Luis Whitford]
        published: 2025-02-13T11:20:00-06:00
        body:
          - An empty concrete silo on Depot Street reopened Thursday with forty routes bolted to its inner wall.
          - Its owners, both former teachers, spent two winters shoveling out spoiled wheat.
      - title: School buses switch to a four-day week
        published: 2025-08-14T14:45:00-05:00
        body:
          - The district has only nine drivers for fourteen routes, so Friday classes will be held online.
          - Board members promised to review the schedule before Thanksgiving.
      - title: Beekeepers report best harvest in a decade
        authors: [Hannah Reyes]
        published: 2025-10-27T08:30:00-05:00
        body:
          - A wet June kept the clover blooming, and county hives averaged ninety pounds of honey each.
          - Prices have dipped as a result. Several farms are now selling mead to use up the surplus.
  - name: northlight-review.example
    masthead: Northlight Review
    layout: magazine
    feed: atom
    editor: Ailsa Munro
    photographer: Felix Adeyemi
    reader: quietreader
    stories:
      - title: The library that lends out telescopes
        authors: [Nora Lindqvist]
        published: 2025-01-21T18:00:00+00:00
        body:
          - In a town with seventeen hours of winter darkness, the longest waiting list is not for a novel.
          - Borrowers get a tripod, a star chart and a week of hoping for clear skies. None has come back broken yet.
      - title: Why a wool mill went back to water power
        authors: [Ewan Castell, Grace Oduya]
        published: 2025-06-17T10:10:00+01:00
        body:
          - Electricity bills nearly closed the last weaving shed in the glen.
          - Then an apprentice found a turbine under the floorboards.
          - Cleaned and rewound, it now drives six looms whenever the river is high.
      - title: Island choir records its first album
        published: 2025-11-25T12:35:00+00:00
        body:
          - Twenty-two singers, the oldest aged ninety, have put their rowing songs on tape.
          - They used a disused fuel tank as a studio, for the sake of its twelve-second echo.
  - name: meridian-wire.example
    masthead: Meridian Wire
    layout: wire
    editor: Judith Pell
    photographer: Sam Verity
    reader: marketwatcher
    stories:
      - title: Battery recycler to hire 300 at new plant
        authors: [Daniel Achebe]
        published: 2025-04-15T06:50:00+10:00
        body:
          - Corvane Metals will build a second site to recover nickel from worn-out car batteries.
          - Construction begins in July, with output expected to reach full capacity within three years.
      - title: Rail freight resumes after landslide
        authors: [Mei Thornton]
        published: 2025-07-28T21:25:00+10:00
        body:
          - Goods trains crossed the Warrin range on Monday for the first time since heavy rain buried the track.
          - Supermarkets inland said that their shelves should be full again by the weekend.
      - title: Regulator caps airport parking fees
        published: 2025-12-16T13:00:00+10:00
        body:
          - Daily charges at the three largest terminals may rise no faster than inflation, under a draft ruling.
          - Operators have sixty days to respond and are expected to appeal.
