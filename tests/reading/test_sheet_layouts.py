"""Each layout is written with commas, and is read alike as a CSV file and as both kinds of workbook."""

import pytest

from tests.reading.saved_files import read
from tests.reading.sheet_files import saved
from tests.reading.views import sentences

INCOME = ["Income: Fees; Amount: 8400", "Income: Bar; Amount: 515"]
SPENDING = ["Spending: Roof; Cost: 730", "Spending: Oil; Cost: 246", "Spending: Nets; Cost: 39"]
LAYOUTS = {
    "side by side": (
        "Income,Amount,,Spending,Cost/Fees,8400,,Roof,730/Bar,515,,Oil,246/,,,Nets,39",
        INCOME + SPENDING,
    ),
    "side by side at two heights": (
        "Income,Amount/Fees,8400,,Spending,Cost/Bar,515,,Roof,730/,,,Oil,246/,,,Nets,39",
        INCOME + SPENDING,
    ),
    "touching at the side": (
        "Income,Amount,Spending,Cost/Fees,8400,Roof,730/Bar,515,Oil,246/,,Nets,39",
        INCOME + SPENDING,
    ),
    "touching with one header": (
        "Item,Cost,Item,Cost/Roof,7,Oil,8/Nets,9,Rope,3",
        ["Item: Roof; Cost: 7", "Item: Nets; Cost: 9", "Item: Oil; Cost: 8", "Item: Rope; Cost: 3"],
    ),
    "one table with a total": (
        "Item,Cost,Owner,Days/Roof,7,Ann,2/Oil,8,Bo,3/Total,15",
        [
            "Item: Roof; Cost: 7; Owner: Ann; Days: 2",
            "Item: Oil; Cost: 8; Owner: Bo; Days: 3",
            "Item: Total; Cost: 15",
        ],
    ),
    "one above another": (
        "Income,Amount/Fees,8400/Bar,515//Spending,Cost/Roof,730/Oil,246/Nets,39",
        INCOME + SPENDING,
    ),
    "two columns touching below": (
        "Income,Amount/Fees,8400/Bar,515/Spending,Cost/Roof,730/Oil,246/Nets,39",
        INCOME + SPENDING,
    ),
    "two tables of words": (
        "Task,Owner/Paint,Ann//City,Country/Oslo,Norway",
        ["Task: Paint; Owner: Ann", "City: Oslo; Country: Norway"],
    ),
    "touching below": (
        "Port,Boats,Fees/North,4,90/Crew,Age,Pay/Ann,41,70",
        ["Port: North; Boats: 4; Fees: 90", "Crew: Ann; Age: 41; Pay: 70"],
    ),
    "two under a wide one": (
        "Port,Boats,Fees,Dues,Fines/North,4,9,1,2//Income,Amount,,Spending,Cost/Fees,8400,,Roof,730/Bar,515,,Oil,246",
        ["Port: North; Boats: 4; Fees: 9; Dues: 1; Fines: 2", *INCOME, *SPENDING[:2]],
    ),
    "a spacer among words": (
        "Task,Owner,Status/Order timber,Ann,Done//Paint,Bo,Late/Fit the mast,Cy,Not started",
        [
            "Task: Order timber; Owner: Ann; Status: Done",
            "Task: Paint; Owner: Bo; Status: Late",
            "Task: Fit the mast; Owner: Cy; Status: Not started",
        ],
    ),
    "a spacer before a missing figure": (
        "Item,Cost/Roof,7/Oil,8//Nets,TBC/Rope,3",
        ["Item: Roof; Cost: 7", "Item: Oil; Cost: 8", "Item: Nets; Cost: TBC", "Item: Rope; Cost: 3"],
    ),
    "titles": (
        "Harbour dues/Prepared by:,Ann/Port,Boats,Fees/North,4,90//Fees are due in May.",
        ["Harbour dues", "Prepared by: Ann", "Port: North; Boats: 4; Fees: 90", "Fees are due in May."],
    ),
    "groups": (
        ",2025,,2026/Port,Plan,Actual,Plan,Actual/North,1,2,3,4",
        ["Port: North; 2025 Plan: 1; 2025 Actual: 2; 2026 Plan: 3; 2026 Actual: 4"],
    ),
    "three header rows": (
        "Port,Sales,,Staff/,Home,Abroad/,£000,£000/North,1,2,3",
        ["Port: North; Sales Home £000: 1; Sales Abroad £000: 2; Staff: 3"],
    ),
    "accounts": (
        "Accounts (in millions)//,,2026,,2025/Europe/Sales,,50,,40//Asia/Sales,,2000,,1950/Margin,,5%,,4%",
        [
            "Accounts (in millions)",
            "Europe",
            "Europe, Sales; 2026: 50; 2025: 40; in millions",
            "Asia",
            "Asia, Sales; 2026: 2000; 2025: 1950; in millions",
            "Margin; 2026: 5%; 2025: 4%",
        ],
    ),
    "dates over signs": (
        ",Year ended/,2026-03-31,,2025-03-31/Sales,$,50,$,40/Tax,,5,,4",
        [
            "Sales; Year ended 2026-03-31: $50; Year ended 2025-03-31: $40",
            "Tax; Year ended 2026-03-31: 5; Year ended 2025-03-31: 4",
        ],
    ),
    "one column of accounts": (",FY26/,€m/Sales,50/Tax,5", ["Sales; FY26 €m: 50", "Tax; FY26 €m: 5"]),
    "numbered columns": (",1,2,3/Sales,50,60,70", ["Sales; 1: 50; 2: 60; 3: 70"]),
    "bands": ("Debtor,0-30,31-60,61+/Acme,5,6,7", ["Debtor: Acme; 0-30: 5; 31-60: 6; 61+: 7"]),
    "a rota": (
        ",Mon,Tue/Ann,Early,Late/Bo,Late,Off",
        ["Ann; Mon: Early; Tue: Late", "Bo; Mon: Late; Tue: Off"],
    ),
    "a remark in the margin": (
        "Income,Amount/Fees,8400,,The hall shuts in May./Bar,515",
        [*INCOME, "The hall shuts in May."],
    ),
    "comments on amounts": (
        "Invoice,Amount,Comments/A1,870,The price is higher than quoted./A2,45,It was approved on review.",
        [
            "Invoice: A1; Amount: 870; Comments: The price is higher than quoted.",
            "Invoice: A2; Amount: 45; Comments: It was approved on review.",
        ],
    ),
    "amounts like years": (
        "Shop,Jan,Feb/A,1500,1720/B,2019,2020/C,1800,950",
        ["Shop: A; Jan: 1500; Feb: 1720", "Shop: B; Jan: 2019; Feb: 2020", "Shop: C; Jan: 1800; Feb: 950"],
    ),
    "amounts like years in the first row": (
        ",Jan,Feb/B,2019,2020/C,1800,950",
        ["B; Jan: 2019; Feb: 2020", "C; Jan: 1800; Feb: 950"],
    ),
    "an amount like a year beside a year": (
        "Year,Sales/2018,1500/2019,2020/2020,1800",
        ["Year: 2018; Sales: 1500", "Year: 2019; Sales: 2020", "Year: 2020; Sales: 1800"],
    ),
    "years over a second table": (
        "Shop,Jan,Feb/A,15,17//Port,2019,2020/C,18,9",
        ["Shop: A; Jan: 15; Feb: 17", "Port: C; 2019: 18; 2020: 9"],
    ),
    "words for figures in the first row": (
        "Name,Mon,Tue/Ann,off,ill/Bo,7,8",
        ["Name: Ann; Mon: off; Tue: ill", "Name: Bo; Mon: 7; Tue: 8"],
    ),
    "a word among figures": (
        "Site,Kg/Ely,9/York,12/Hull,Closed/Bath,15",
        ["Site: Ely; Kg: 9", "Site: York; Kg: 12", "Site: Hull; Kg: Closed", "Site: Bath; Kg: 15"],
    ),
    "a row of words in a comparison": (
        "Feature,A,B/Price,10,20/Fuel,Gas,Oil/Weight,3,4",
        ["Feature: Price; A: 10; B: 20", "Feature: Fuel; A: Gas; B: Oil", "Feature: Weight; A: 3; B: 4"],
    ),
    "one word across a row": (
        "Name,Mon,Tue/Ann,1,2//Cy,Holiday,Holiday/Di,3,5",
        ["Name: Ann; Mon: 1; Tue: 2", "Name: Cy; Mon: Holiday; Tue: Holiday", "Name: Di; Mon: 3; Tue: 5"],
    ),
    "units of compared columns": (
        "Budget (£000)/Team,Budget,Actual/North,120,14",
        ["Budget (£000)", "Team: North; Budget: 120; Actual: 14; £000"],
    ),
    "a name among figures": (
        "Item,Value/Rooms,9/City,Leeds/Beds,15",
        ["Item: Rooms; Value: 9", "Item: City; Value: Leeds", "Item: Beds; Value: 15"],
    ),
    "two measures touching below": (
        "Fruit,Kg/Apple,10/Pear,20/Driver,Miles/Ann,120/Bob,340",
        ["Fruit: Apple; Kg: 10", "Fruit: Pear; Kg: 20", "Driver: Ann; Miles: 120", "Driver: Bob; Miles: 340"],
    ),
    "units of one column": (
        "Sales (£000)/Region,Sales,Staff/North,120,14",
        ["Sales (£000)", "Region: North; Sales (£000): 120; Staff: 14"],
    ),
    "units of unknown columns": (
        "Results (£000)/Region,Sales,Staff/North,120,14",
        ["Results (£000)", "Region: North; Sales: 120; Staff: 14; Table: Results (£000)"],
    ),
    "a place is no unit": (
        "Visitors (in Leeds)/Month,Adults,Children/Jan,120,14",
        ["Visitors (in Leeds)", "Month: Jan; Adults: 120; Children: 14"],
    ),
    "feedback on amounts like years": (
        "Year,Amount,Feedback/2020,2000,The price is higher than quoted./2021,1950,It was paid on time.",
        [
            "Year: 2020; Amount: 2000; Feedback: The price is higher than quoted.",
            "Year: 2021; Amount: 1950; Feedback: It was paid on time.",
        ],
    ),
    "comments on a status": (
        "Invoice No,Status,Comments/17,Unpaid,The price is higher than quoted./19,Void",
        [
            "Invoice No: 17; Status: Unpaid; Comments: The price is higher than quoted.",
            "Invoice No: 19; Status: Void",
        ],
    ),
    "comments on tasks": (
        "Task,Status,Comments/Paint,Late,We are waiting for dry weather./Rig,Done",
        ["Task: Paint; Status: Late; Comments: We are waiting for dry weather.", "Task: Rig; Status: Done"],
    ),
}


@pytest.mark.parametrize("ending", ["csv", "xlsx", "ods"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_row_carries_its_own_headers(tmp_path, layout, ending):
    text, expected = LAYOUTS[layout]
    content = saved(ending, [line.split(",") for line in text.split("/")])
    assert sentences(read(tmp_path, f"a.{ending}", content)) == expected


@pytest.mark.parametrize(
    ("text", "row", "note"),
    [
        (
            "Site,Kg,Cost/York,12,250//Hull,Closed,Unknown/Bath,15,300",
            "Site: Bath; Kg: 15; Cost: 300",
            ": 4.",
        ),
        ("Site,Kg,Cost/York,12,250/Hull,Flooded,Waived/Bath,15,300", "Site: Bath; Kg: 15; Cost: 300", ": 3."),
        ("Site,Kg,Cost/York,12,250//Boat,North,South/Ark,15,300", "Boat: Ark; North: 15; South: 300", ": 4."),
        ("Shop,Jan,Feb/A,1500,1720//B,2019,2020/C,1800,950", "Shop: C; Jan: 1800; Feb: 950", ": 4."),
        (
            "Name,Age,,Phone,Salary/Ann,31,,x101,30000/Bob,44,,x102,41000",
            "Name: Bob; Age: 44; Phone: x102; Salary: 41000",
            "one table",
        ),
        (
            "Name,Days,,City,Pay/Ann,31,,Hull,300/Bob,44,,York,410/Total,75",
            "Name: Bob; Days: 44; City: York; Pay: 410",
            "one table",
        ),
        (
            "Fruit,Kg,,Driver,Miles/Fig,1,,Ann,12/Pear,2,,Bo,34/Plum,5",
            "Driver: Bo; Miles: 34",
            "side by side",
        ),
    ],
)
def test_a_layout_with_two_readings_has_a_note(tmp_path, text, row, note):
    document = read(tmp_path, "a.csv", text.replace("/", "\n").encode())
    assert row in sentences(document)
    assert [note in one for one in document.notes] == [True]


def test_comments_with_only_their_authors_are_the_text(tmp_path):
    document = read(tmp_path, "a.csv", b"Name,Comment\nAnn,The lid broke in a week.\nBo,It boils very fast.")
    assert document.column == "Comment"
