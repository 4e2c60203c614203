"""The inputs of features.py: a lease of any length, its bank statement, and Chinese text, all from a seed."""

import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

EDIT = "2 [Deposit]: [Lessee] shall pay EUR 999.00 to [Lessor], by 9 May 2031."
ORACLE = 'key = "lessor"\nagreements = ["deal"]\n[[source]]\nkind = "bank"\npath = "statements"\nsettle = 0\n'
MACHINES = ("crane", "loader", "generator", "compressor", "forklift", "excavator", "hoist", "mixer", "roller")
CLAUSES = (
    "The Lessor shall deliver {machine} {n} to the Lessee no later than {day}.",
    "The Lessee shall pay EUR {sum:,} to the Lessor on or before {day}.",
    "Within {days} Business Days after delivery under Clause {first}, the Lessee shall inspect {machine} {n}.",
    "The Lessee must not sublet {machine} {n} or remove it from the site, unless the Lessor agrees in writing.",
    "Title to {machine} {n} remains with the Lessor at all times, and nothing in this Lease passes any interest in it "
    "to the Lessee other than the right to use it.",
)
CHINESE = (
    "承租人应当在收到{machine}后{days}个工作日内完成验收，逾期未提出书面异议的，视为设备符合约定。",
    "第{n}台{machine}的月租金为人民币{sum}元，由承租人于每月{days}日前汇入出租人指定的账户。",
    "未经出租人书面同意，承租人不得转租{machine}，也不得将其运离施工现场或者改变其用途。",
    "租赁期间{machine}的所有权始终属于出租人，因操作不当造成损坏的，维修费用由承租人负担。",
)
CHINESE_MACHINES = ("起重机", "装载机", "发电机", "压缩机", "叉车", "挖掘机", "升降机", "搅拌机", "压路机")
OTHER_LINES = 9  # on the statement, for each payment


def contract(words: int) -> tuple[str, list[int]]:
    """Its text, and the sums that are to be paid, which all differ."""
    chance, paid = random.Random(words), []
    sums = chance.sample(range(1_000, 1_000_000), words)
    lines = [
        "EQUIPMENT LEASE",
        'This Lease is dated 2 November 2026 between Tervo Plant Oy (the "Lessor") and Ravel Bau AG (the "Lessee").',
    ]
    while (words := words - len(lines[-1].split())) > 0:
        item, place = divmod(len(lines) - 2, len(CLAUSES))
        values = {"machine": MACHINES[item % len(MACHINES)], "n": f"no. {item + 1}", "first": item * len(CLAUSES) + 1}
        values |= {"day": f"{chance.randint(1, 28)} June 2031", "sum": sums[item]}
        lines.append(f"{len(lines) - 1}. " + CLAUSES[place].format(days=chance.randint(3, 20), **values))
        paid += [sums[item]] * ("{sum" in CLAUSES[place])
    return "\n\n".join(lines), paid


def chinese(words: int) -> str:
    chance, lines = random.Random(words), []
    for n in range(words // 25):
        values = {"machine": chance.choice(CHINESE_MACHINES), "days": chance.randint(3, 20), "n": n + 1}
        lines.append(chance.choice(CHINESE).format(sum=chance.randrange(900, 90_000), **values))
    return "\n".join(lines) + "\n"


def write_inputs(words: int) -> int:
    """Into the current folder. Returns how many payments the oracle should record: all but the one that is edited."""
    text, (_, *sums) = contract(words)
    day = (datetime.now(UTC) - timedelta(1)).date()
    rows = ["Date,Amount,Currency,Description,Bank reference"]
    for n, paid in enumerate(sums):
        rows.append(f"{day},{paid}.00,EUR,Ravel Bau AG deal,TT-{n}")
        rows += [
            f"{day},{n}.{other + 1}0,EUR,Customer {n} invoice {other},X-{n}-{other}" for other in range(OTHER_LINES)
        ]
    Path("statements").mkdir()
    files = {"lease.txt": text, "chinese.txt": chinese(words), "bank.toml": ORACLE, "statements/a.csv": "\n".join(rows)}
    for name, content in files.items():
        Path(name).write_text(content, "utf-8")
    return len(sums)
