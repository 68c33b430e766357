"""Invented documents for the styles."""

CONTRACT = """SERVICES AGREEMENT

This Agreement is made between Larch Systems Ltd (the "Supplier") and Fenwick Dairies plc (the "Customer").

The Supplier shall provide the Customer with software that plans its deliveries, subject to the terms herein.

The initial term of this Agreement is 24 months from 1 March 2026. It renews automatically for successive \
periods of twelve months unless either party objects in writing.

The Customer shall pay a fee of £2,400 a month, and invoices are due within 30 days.

Either party may terminate this Agreement by giving 90 days' written notice to the other party.

Each party shall keep the other's information confidential, and shall not assign any rights or obligations \
under this Agreement without prior written consent.

This Agreement is governed by the laws of England, and constitutes the entire agreement between the parties.
"""

REVIEWS = """Star Rating,Review
5,The screen is bright and beautiful.
5.0 out of 5 stars,I love the bright screen.
★★★★★,The screen looks wonderful and sharp.
"4,5",What a lovely clear screen.
5/5,Delivery was quick and well packed.
1,The battery died after a week.
2,The battery died in two days.
3,The battery dies far too quickly.
"""

THREAD = """From: Ada Finch <ada@example.org>
Subject: Hall

The deposit for the hall is £500, and we should pay it soon.

From: "Ben Okoro" <ben@example.org>
Subject: Re: Hall

Correction: the deposit for the hall is now £650. I will book the caterer by Friday.
"""

LEASE = """Office Lease

This lease is made between Harbour Estates Ltd (the Landlord) and Quill Design LLP (the Tenant).
The lease starts on 1 March 2027 and runs for three years. \
It renews for one year at a time unless either side objects.

The rent is £2,400 a month, payable in advance. A deposit of £7,200 is due on signing. \
Late rent carries interest at 4% above base rate.

The Landlord's total liability is limited to twelve months' rent. \
The Tenant shall indemnify the Landlord against claims by its visitors.

Either party may end this lease by giving six months' written notice. \
The Landlord may re-enter if rent is 21 days late.

No pets are allowed on the premises. This lease is governed by the law of England.
"""
