"""Money is read exactly, however it is typed, and doubt is refused."""

from decimal import Decimal
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.clients import amounts, money
from tools.clients.money import Money
from tools.operation import Refusal


def read(text, locale="en_GB", usual=None):
    ctx = SimpleNamespace(country=locale[-2:], person=SimpleNamespace(locale=locale))
    found = amounts.read(ctx, text, usual)
    return f"{found.figure} {found.currency}"


WAYS = {
    "1200.00 GBP": "1200|£1,200|£ 1200.00|1.2k|£1.2K|1 200|1200 quid|GBP1200|1200gbp|1200£"
    "|twelve hundred pounds|one thousand two hundred|1.2 grand|£1,200 GBP",
    "1200.50 EUR": "€1.200,50|1.200,50 €|1 200,50 EUR|1\u202f200,5€|eur 1200.5|1,200.50 euros",
    "1200.00 EUR": "€1.200|1.200,- €|1,2k€",
    "1200.50 CHF": "CHF 1'200.50|1’200.50 francs|Fr. 1200.50",
    "120000.00 INR": "₹1,20,000|Rs. 1,20,000/-|1.2 lakh rupees",
    "150000 JPY": "¥150,000|150000円|150.000 yen|yen 150000|150k JPY|JPY 150,000.00",
    "1250.500 KWD": "KWD 1,250.500|1250.5 kwd|KD 1250.500|1.250,500 KWD",
    "1.250 BHD": "BHD 1.250|BD 1.25",
    "1250.000 BHD": "BHD 1,250",
    "450.00 USD": "$450|US$450|450 bucks|four fifty dollars|$450 USD|USD $450",
    "450.00 CAD": "CA$450|C$ 450|$450 CAD|450 cad",
    "0.50 GBP": "£.50|£0.5|0,50",
    "1000.00 GBP": "a grand|1k",
    "1500000 IDR": "Rp 1.500.000|1.5m IDR",
}


@pytest.mark.parametrize("expected", WAYS)
def test_each_way_of_typing_an_amount(expected):
    ways = WAYS[expected].split("|")
    assert {way: read(way) for way in ways} == dict.fromkeys(ways, expected)


def test_a_shared_sign_is_the_clients_currency_and_then_the_persons():
    assert read("$5", "en_AU") == "5.00 AUD"
    assert read("$5", "en_AU", usual="USD") == "5.00 USD"
    assert read("500", usual="JPY") == "500 JPY"
    assert read("500 kr", "da_DK") == "500.00 DKK"
    assert read("1.200", "de_DE") == "1200.00 EUR"
    assert read("1,250 TND", "fr_TN") == "1.250 TND"


@pytest.mark.parametrize(
    "text",
    f"£1.200|¥100.5|£1.2345|£12,34,5|1.2.3|-£50|£-50|0|lots|1e5|NaN|5%|£5 $6||{10**40}".split("|"),
)
def test_what_is_doubtful_or_impossible_is_refused(text):
    with pytest.raises(Refusal):
        read(text)


@given(st.integers(1, 10**12), st.sampled_from(["JPY", "GBP", "EUR", "CAD", "KWD"]))
def test_what_pattern_writes_it_reads_back(units, currency):
    amount = Money(Decimal(units).scaleb(-money.decimals(currency)), currency)
    assert read(str(amount)) == f"{amount.figure} {currency}"
    assert read(amounts.unmistakably(amount), "de_DE") == f"{amount.figure} {currency}"


def test_a_share_rounds_half_up_to_the_currencys_own_unit():
    shares = [("0.30", "GBP"), ("30", "JPY"), ("0.030", "KWD")]
    assert [Money(Decimal(a), c).times(1, 60).figure for a, c in shares] == ["0.01", "1", "0.001"]
