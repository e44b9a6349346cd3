;; What generated code calls. A list is its length and then its items, eight bytes each.

(func $floor_div (param $a i64) (param $b i64) (result i64)
  (i64.div_s (i64.sub (local.get $a) (call $floor_mod (local.get $a) (local.get $b))) (local.get $b)))

(func $floor_mod (param $a i64) (param $b i64) (result i64)
  (local $r i64)
  (local.set $r (i64.rem_s (local.get $a) (local.get $b)))
  (select
    (i64.add (local.get $r) (local.get $b))
    (local.get $r)
    (i32.and
      (i64.ne (local.get $r) (i64.const 0))
      (i64.lt_s (i64.xor (local.get $r) (local.get $b)) (i64.const 0)))))

(func $find (param $list i32) (param $x i64) (result i64)
  (local $at i32) (local $last i32)
  (local.set $at (local.get $list))
  (local.set $last (i32.add (local.get $list) (i32.shl (i32.load (local.get $list)) (i32.const 3))))
  (loop $next
    (if (i32.eq (local.get $at) (local.get $last)) (then (return (i64.const -1))))
    (local.set $at (i32.add (local.get $at) (i32.const 8)))
    (br_if $next (i64.ne (i64.load (local.get $at)) (local.get $x))))
  (i64.sub
    (i64.extend_i32_u (i32.shr_u (i32.sub (local.get $at) (local.get $list)) (i32.const 3)))
    (i64.const 1)))

(func $find_last (param $list i32) (param $x i64) (result i64)
  (local $n i32)
  (local.set $n (i32.load (local.get $list)))
  (block $done
    (loop $next
      (br_if $done (i32.eqz (local.get $n)))
      (br_if $done
        (i64.eq (i64.load (i32.add (local.get $list) (i32.shl (local.get $n) (i32.const 3)))) (local.get $x)))
      (local.set $n (i32.sub (local.get $n) (i32.const 1)))
      (br $next)))
  (i64.sub (i64.extend_i32_u (local.get $n)) (i64.const 1)))

;; Copies upwards, eight words at a time. Every list has room for what goes past its end.
(func $move (param $to i32) (param $from i32) (param $words i32)
  (local $a v128) (local $b v128) (local $c v128) (local $d v128)
  (loop $next
    (local.set $d (v128.load offset=48 (local.get $from)))
    (local.set $c (v128.load offset=32 (local.get $from)))
    (local.set $b (v128.load offset=16 (local.get $from)))
    (local.set $a (v128.load (local.get $from)))
    (v128.store offset=48 (local.get $to) (local.get $d))
    (v128.store offset=32 (local.get $to) (local.get $c))
    (v128.store offset=16 (local.get $to) (local.get $b))
    (v128.store (local.get $to) (local.get $a))
    (local.set $to (i32.add (local.get $to) (i32.const 64)))
    (local.set $from (i32.add (local.get $from) (i32.const 64)))
    (br_if $next (i32.gt_s (local.tee $words (i32.sub (local.get $words) (i32.const 8))) (i32.const 0)))))

(func $copy (param $to i32) (param $from i32)
  (call $move (local.get $to) (local.get $from) (i32.add (i32.load (local.get $from)) (i32.const 1))))

(func $extend (param $list i32) (param $more i32)
  (local $n i32)
  (local.set $n (i32.load (local.get $list)))
  (i64.store (local.get $list) (i64.add (i64.load (local.get $list)) (i64.load (local.get $more))))
  (call $move
    (i32.add (i32.add (local.get $list) (i32.const 8)) (i32.shl (local.get $n) (i32.const 3)))
    (i32.add (local.get $more) (i32.const 8))
    (i32.load (local.get $more))))

(func $insert (param $list i32) (param $index i64) (param $x i64)
  (local $at i32) (local $place i32)
  (local.set $place (i32.add (local.get $list) (i32.shl (i32.wrap_i64 (local.get $index)) (i32.const 3))))
  (local.set $at (i32.add (local.get $list) (i32.shl (i32.load (local.get $list)) (i32.const 3))))
  (i64.store (local.get $list) (i64.add (i64.load (local.get $list)) (i64.const 1)))
  (block $done
    (loop $next
      (br_if $done (i32.eq (local.get $at) (local.get $place)))
      (i64.store offset=8 (local.get $at) (i64.load (local.get $at)))
      (local.set $at (i32.sub (local.get $at) (i32.const 8)))
      (br $next)))
  (i64.store offset=8 (local.get $at) (local.get $x)))

(func $insert_sorted (param $list i32) (param $x i64)
  (local $at i32) (local $other i64)
  (local.set $at (i32.add (local.get $list) (i32.shl (i32.load (local.get $list)) (i32.const 3))))
  (i64.store (local.get $list) (i64.add (i64.load (local.get $list)) (i64.const 1)))
  (block $done
    (loop $next
      (br_if $done (i32.eq (local.get $at) (local.get $list)))
      (br_if $done (i64.le_s (local.tee $other (i64.load (local.get $at))) (local.get $x)))
      (i64.store offset=8 (local.get $at) (local.get $other))
      (local.set $at (i32.sub (local.get $at) (i32.const 8)))
      (br $next)))
  (i64.store offset=8 (local.get $at) (local.get $x)))

(func $remove (param $list i32) (param $index i64)
  (local $at i32)
  (local.set $at (i32.add (local.get $list) (i32.shl (i32.wrap_i64 (local.get $index)) (i32.const 3))))
  (i64.store (local.get $list) (i64.sub (i64.load (local.get $list)) (i64.const 1)))
  (call $move
    (i32.add (local.get $at) (i32.const 8))
    (i32.add (local.get $at) (i32.const 16))
    (i32.sub (i32.load (local.get $list)) (i32.wrap_i64 (local.get $index)))))

;; Shell's sort: it needs no memory, and is quick on short lists and on long ones.
(func $sort (param $list i32)
  (local $gap i32) (local $last i32) (local $from i32) (local $at i32) (local $x i64) (local $other i64)
  (local.set $gap (i32.load (local.get $list)))
  (local.set $last (i32.add (local.get $list) (i32.shl (local.get $gap) (i32.const 3))))
  (loop $pass
    (local.set $gap (i32.add (i32.div_u (local.get $gap) (i32.const 3)) (i32.const 1)))
    (local.set $from (i32.add (local.get $list) (i32.shl (local.get $gap) (i32.const 3))))
    (block $passed
      (loop $item
        (br_if $passed (i32.ge_u (local.get $from) (local.get $last)))
        (local.set $at (local.tee $from (i32.add (local.get $from) (i32.const 8))))
        (local.set $x (i64.load (local.get $at)))
        (block $placed
          (loop $back
            (br_if $placed
              (i32.le_u (i32.sub (local.get $at) (local.get $list)) (i32.shl (local.get $gap) (i32.const 3))))
            (local.set $other (i64.load (i32.sub (local.get $at) (i32.shl (local.get $gap) (i32.const 3)))))
            (br_if $placed (i64.le_s (local.get $other) (local.get $x)))
            (i64.store (local.get $at) (local.get $other))
            (local.set $at (i32.sub (local.get $at) (i32.shl (local.get $gap) (i32.const 3))))
            (br $back)))
        (i64.store (local.get $at) (local.get $x))
        (br $item)))
    (br_if $pass (i32.gt_u (local.get $gap) (i32.const 1)))))
