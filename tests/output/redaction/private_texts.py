"""One written example of each kind of text that is masked, and a check for its fragments."""

RANDOM = "Zq7Xw9Jk2Vb8Qz4Wx6Kj3Bv5Yq1Xz0Jw7Kq9Vx2Zb8Qj4"
PASSWORD = "Zq7!Xw9#Jk2%Vb"
HEX = "9f8e7d6c5b4a" * 3 + "9f8e"
# The text around a private value, and the value.
FORMS = [
    ("{}", f"hf_{RANDOM[:34]}"),
    ("{}", f"AKIA{RANDOM[:16].upper()}"),
    ("{}", f"acme_{RANDOM[:32]}"),
    ("{}", f"eyJ{RANDOM[:20]}.{RANDOM[20:]}"),
    ("{}", f"{RANDOM[:20]}/{RANDOM[20:39]}"),
    ("{}", HEX),
    ("password={}", PASSWORD),
    ("password: '{}'", "Zq7X w9Jk 2Vb8 Qz4W"),
    ("--token {}", "zqxwjkvbqz"),
    ("signing_key={}", RANDOM[:20]),
    ("mysql -h db -p{}", PASSWORD),
    ("Bearer {}", RANDOM[:20]),
    ("postgres://app:{}@db.example.org/a", PASSWORD),
    ("https://{}@github.com/a", RANDOM[:24]),
    ("/services/{}", f"T0Q7/{RANDOM[:24]}"),
    ("{}", "10.213.77.154"),
    ("{}", "zqxw.jkvb.edu"),
    ("Linux {} 5.15.0", "zqxwjk"),
    ("user: {} shell=sh", "zqxwjk"),
    ("{}@gpu-17", "zqxwjk"),
    ("/scratch/{}/a.py", "zqxwjk"),
]
PRIVATE_TEXTS = [(form.format(value), value) for form, value in FORMS]
FRAGMENT_LENGTH = 4


def words(length):
    """Return harmless words of this total length, with a space at the end."""
    return ("pad " * length)[-length:]


def leaked_part(private, shown):
    starts = range(len(private) - FRAGMENT_LENGTH + 1)
    fragments = (private[start : start + FRAGMENT_LENGTH] for start in starts)
    return next((fragment for fragment in fragments if fragment in shown), None)
