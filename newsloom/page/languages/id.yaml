credits: {author: [oleh, penulis, pewarta], editor: [penyunting], source: [sumber]}
and: [dan]
stamps: {modified: [diperbarui]}
months: {1: [januari], 2: [februari], 3: [maret], 5: [mei], 8: [agustus, agu], 12: [desember, des]}
zones: {"+07:00": [wib], "+08:00": [wita]}
cues: {related: [baca juga, simak juga, lihat juga], comments: [komentar]}
next_page: [halaman berikutnya, halaman selanjutnya, posting lama]
next: [berikutnya, selanjutnya]
previous: [sebelumnya]
