credits: {author: [autorka, tekst], photographer: [fot], source: [źródło]}
stamps: {published: [opublikowano, dodano], modified: [aktualizacja]}
months: {1: [stycznia], 2: [lutego], 3: [marca], 4: [kwietnia], 5: [maja], 6: [czerwca], 7: [lipca], 8: [sierpnia],
  9: [września], 10: [października], 11: [listopada], 12: [grudnia]}
cues: {related: [czytaj także, czytaj też, zobacz także], advert: [reklama], comments: [komentarze]}
next_page: [następna strona, starsze wpisy, starsze posty]
next: [następna, następny, dalej, następne]
previous: [poprzednia]
before_poster: [autor, przez]
after_poster: [pisze, napisał, napisała]
not_posting_time: [rejestracja, dołączył, dołączyła, zarejestrowany]
