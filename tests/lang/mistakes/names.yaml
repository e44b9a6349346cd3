gamekit: 1
extends: ../sandbox.yaml
rules:
  slips: |
    move joker from stock to dicsards  # error[unknown-name] `dicsards`: did you mean `discards`
    me.csah += 1  # error[unknown-name] `.csah`: did you mean `cash`
    cash += 1  # error[unknown-name] `cash`: `me.cash`
    pot = 0  # error[unknown-name] `pot`: `table.pot`
    table.pto = 0  # error[unknown-name] `.pto`: `pot`
    chek(true)  # error[unknown-name] `chek`: did you mean `check`
    check(True)  # error[unknown-name] `True`: did you mean `true`
    check(me.at is shp)  # error[unknown-name] `shp`: did you mean `shop`
    check(len(me.hand) > 0)  # error[unknown-name] `len`: `count`
    check(me.at == Bakery)  # error[unknown-name] `Bakery`: `bakery`
    wait()  # error[unknown-name] `wait`: ask me to wait
    ask me to wiat  # error[unknown-name] `wiat`: did you mean `wait`
    ask me to check  # error[unknown-name] `check`: is a rule
    ask me to wait, wait  # error[duplicate-name] `wait`: offered twice
    say "{me} has {mney}"  # error[unknown-name] `mney`: nothing called
    total = 3  # error[unknown-name] `total`: let total
    end finnished  # error[unknown-name] `finnished`: did you mean `finished`
  one_message_for_one_mistake: |
    let friend = oponents  # error[unknown-name] `oponents`: `opponents`
    friend.cash += 1
    for c in me.hnad:  # error[unknown-name] `.hnad`: `hand`
      move c from me.hand to discards
      me.cash += "2"  # error[wrong-type] `"2"`: this is text
    return friend
  caller: one_message_for_one_mistake().cash = 1
  scopes: |
    if strict:
      let bonus = 1
    me.cash += bonus  # error[unknown-name] `bonus`: block
    let n = 1
    let n = 2  # error[duplicate-name] `n`: no `let`
    as_usual()  # error[misplaced] `as_usual()`: instead
before:
  chekc: me.cash = 0  # error[unknown-name] `chekc`: did you mean `check`
  check: say "{victim}"  # error[unknown-name] `victim`: `me`, `claim`
strategies:
  random: {wait: 1}  # error[reserved-name] `random`: built-in bot
  idle:
    wiat: 1  # error[unknown-name] `wiat`: did you mean `wait`
