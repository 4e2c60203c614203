"""The wording of every question and choice. `{words}` are the contract's own."""

from aiascg.model.text import Text

PROMPTS = {
    "day_or_month": Text("Which date is “{words}”?", "“{words}”是哪一天？"),
    "no_such_date": Text(
        "There is no such day as “{words}”. Which date is meant?", "“{words}”这一天不存在。应为哪一天？"
    ),
    "no_year": Text("“{words}” has no year. Which date is meant?", "“{words}”未写明年份。应为哪一天？"),
    "no_day": Text("“{words}” has no day. Which date is meant?", "“{words}”未写明日期。应为哪一天？"),
    "currency": Text(
        "The contract does not say which currency “{words}” is in. The answer holds for every sum written so.",
        "合同未写明“{words}”的币种。所作回答适用于以同样方式书写的全部金额。",
    ),
    "words_against_digits": Text(
        "The words and the digits disagree in “{words}”. Which is right?", "“{words}”的大小写不一致。以哪个为准？"
    ),
    "separator": Text(
        "“{words}” can be read as two numbers. Which is meant?", "“{words}”可读作两个不同的数。应为哪一个？"
    ),
    "unit": Text("“{words}” can be read as two rates. Which is meant?", "“{words}”可读作不同的比率。应为哪一个？"),
    "fraction": Text(
        "“{words}” has no exact decimal. Which rate is meant?", "“{words}”无法用小数精确表示。应按哪个比率计算？"
    ),
    "blank": Text("“{words}” has not been filled in. What belongs there?", "“{words}”尚未填写。应填入什么？"),
    "blanks": Text(
        "Blanks are unfilled in {clauses}. Fill them in and read the file again, or leave those words as prose.",
        "{clauses}中有尚未填写的空白。请填写后重新读取文件，或将相关内容保留为原文。",
    ),
    "vague_time": Text(
        "“{words}” fixes no deadline ({clauses}). Give a period or a date, or track the duty without one.",
        "“{words}”没有确定的期限（{clauses}）。请给出期间或日期，或选择不设期限。",
    ),
    "ambiguous_period": Text("How often is “{words}”?", "“{words}”是指多久一次？"),
    "no_unit": Text("“{words}” has no unit. How long is it?", "“{words}”缺少时间单位。应为多长？"),
    "two_deadlines": Text("“{words}” has two deadlines. Which one binds?", "“{words}”有两个期限。以哪个为准？"),
    "no_start": Text(
        "From when does “{words}” run? Choose, or type a date or the name of an event.",
        "“{words}”自何时起算？请选择，或输入日期或事件名称。",
    ),
    "bearer": Text("Who must do this: “{words}”?", "“{words}”由哪一方履行？"),
    "pronoun": Text("Which party is “{words}”?", "“{words}”指哪一方？"),
    "stranger": Text("“{words}” is not one of the parties. Who is meant?", "“{words}”不是合同当事人。应指哪一方？"),
    "payee": Text("To whom is this paid: “{words}”?", "“{words}”应向哪一方支付？"),
    "rate_period": Text("For what period is the rate of {words}?", "{words}的比率按什么期间计算？"),
    "rate_base": Text("{words} of what? Choose, or type the sum.", "{words}以什么为基数？请选择，或输入金额。"),
    "rate_against_sum": Text(
        "The rate and the sum in “{words}” disagree. Which is owed?", "“{words}”中的比例与金额不符。以哪个为准？"
    ),
    "part_period": Text("How does a part of a period count in “{words}”?", "“{words}”中，不足一期的如何计算？"),
    "vague_sum": Text("“{words}” fixes no sum. How much is owed?", "“{words}”没有确定的金额。应付多少？"),
    "earnest": Text(
        "One sum is called both 定金 (earnest money, forfeited or repaid double) and 订金 (an advance). Which is it?",
        "同一笔款项既称“定金”（适用定金罚则）又称“订金”（预付款）。应为哪一种？",
    ),
    "signing_date": Text(
        "Periods run from the date of the contract, which the text does not settle. On which date is it made?",
        "有期间自合同签订或生效之日起算，但文本未能确定该日期。合同于哪一天订立？",
    ),
    "contract_currency": Text(
        "Sums are computed, but the contract names no currency. Which is it?",
        "合同需要计算金额，但未写明币种。应为哪种货币？",
    ),
    "absent_clause": Text(
        "The contract has no “{words}”. Type the number of the clause that is meant, or choose.",
        "合同中没有“{words}”。请输入所指条款的编号，或作出选择。",
    ),
    "second_duty": Text(
        "Is “{words}” a second duty, and does the deadline bind it too?",
        "“{words}”是否为另一项义务？期限是否同样适用？",
    ),
    "two_starts": Text("“{words}” runs from either of two events. Which?", "“{words}”有两个起算点。以哪个为准？"),
    "changed_elsewhere": Text(
        "A credit, cap or exception that is not computed ({clauses}) may change what is owed under “{words}”.",
        "{clauses}中的抵扣、上限或例外未纳入计算，可能改变“{words}”的应付金额。应如何处理？",
    ),
    "excepted_elsewhere": Text(
        "An exception that is not computed ({clauses}) may set aside “{words}”.",
        "{clauses}中的例外未纳入计算，可能排除“{words}”的适用。应如何处理？",
    ),
    "unread_words": Text(
        "The sum is computed without the words “{words}”, which may change what is owed.",
        "计算金额时未考虑“{words}”，而这些文字可能改变应付金额。应如何处理？",
    ),
    "sole_remedy": Text(
        "“{words}” allows one remedy only, which is not computed. It may bar the other remedies of that party.",
        "“{words}”规定了唯一救济，未纳入计算，可能排除该方的其他救济。应如何处理？",
    ),
    "second_opinion": Text(
        "Two readers disagree on “{words}”. Which is right?", "两种解读方法对“{words}”的结论不同。哪个正确？"
    ),
}

CHOICES = {
    "prose": Text("Leave it as prose", "保留为原文"),
    "none": Text("Track it without a deadline", "不设期限，仅跟踪履行"),
    "obligation": Text("a duty", "义务"),
    "prohibition": Text("a ban", "禁止"),
    "permission": Text("a right", "权利"),
    "power": Text("a right", "权利"),
    "each": Text("Each party", "各方"),
    "once": Text("Once", "一次性"),
    "day": Text("Each day", "每日"),
    "week": Text("Each week", "每周"),
    "month": Text("Each month", "每月"),
    "year": Text("Each year", "每年"),
    "signing": Text("The date of the contract", "合同签订之日"),
    "invoice": Text("The invoice", "开具发票之日"),
    "delivery": Text("Delivery", "交付之日"),
    "request": Text("The other party's request", "对方提出要求之日"),
    "price": Text("The contract price", "合同总价"),
    "overdue": Text("The overdue sum", "逾期金额"),
    "rate": Text("What the rate gives", "按比例计算的金额"),
    "sum": Text("The stated sum", "写明的金额"),
    "attested": Text("Have the sum attested, with that allowed for", "金额改由证明确定，届时一并计入"),
    "apart": Text("Keep the sum as computed, and settle that apart", "保留计算所得金额，该事项另行结算"),
    "tracked": Text("Keep the term, and settle the exception apart", "保留该条款，例外情形另行处理"),
    "in-full": Text("As a whole period", "按一期计"),
    "pro-rata": Text("Pro rata", "按比例计"),
    "not-at-all": Text("Not at all", "不计"),
    "earnest": Text("定金, earnest money", "定金"),
    "advance": Text("订金, an advance", "订金（预付款）"),
    "keep": Text("It is in another document: keep the reference", "该条款在其他文件中，保留引用"),
    "destination": Text("No: it only names the destination", "不是，仅指明目的地"),
    "second": Text("A second duty, with no deadline", "是另一项义务，不受该期限约束"),
    "both": Text("A second duty, with the same deadline", "是另一项义务，适用同一期限"),
}

FREE_ANSWERS = {
    "date": Text("a date such as 2027-03-18", "日期（如2027-03-18）"),
    "period": Text("a period such as “5 business days”", "期间（如“5个工作日”）"),
    "sum": Text(
        "a sum with its currency, such as “USD 1,200”, or a rate such as “5%”",
        "带币种的金额（如“人民币1,200元”）或比率（如“5%”）",
    ),
    "currency": Text("a currency code such as USD", "币种代码（如CNY）"),
    "party": Text("a party", "当事人"),
    "text": Text("what the question asks for", "问题所要求的内容"),
}
