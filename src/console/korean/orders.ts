/** Refusals and reasons about orders, payments, refunds, receipts, points and disputes. */
export const ORDERS: Record<string, string> = {
  'This dispute is {term} already.': '이미 종결된 이의 제기입니다({1}).',
  'Only {number} won is disputed.': '이의가 제기된 금액은 {1}원뿐입니다.',
  "The gateway's cancel {text} holds this loss, and was reassigned for good with the bearer {term}. Close it with that bearer, or as separate.":
    '이 손실은 PG사 취소 {1}에 기록되어 있고, 부담 주체가 확정되었습니다({2}). 같은 부담 주체로 종결하거나 별개의 손실로 종결하세요.',
  'There is no such dispute.': '이의 제기를 찾을 수 없습니다.',
  'This dispute is {term}.': '이 이의 제기는 {1} 상태입니다.',
  'The order has a dispute with this reference already.': '이 주문에 접수 번호가 같은 이의 제기가 이미 있습니다.',
  'Only {number} won of this charge is neither refunded nor disputed.':
    '이 결제에서 환불되지도, 이의가 제기되지도 않은 금액은 {1}원뿐입니다.',
  'The order is under review, so its escrow cannot be released.': '심사 중인 주문이라 구매 확정을 할 수 없습니다.',
  'The payment is disputed, so its escrow cannot be released.':
    '이의 제기가 진행 중인 결제라 구매 확정을 할 수 없습니다.',
  'An open or paid order already has this reference.': '같은 참조 번호로 진행 중이거나 결제된 주문이 있습니다.',
  'There is no such order.': '주문을 찾을 수 없습니다.',
  'The items come to {number} won, but the cancel is of {number}, and up to {number} more can go back as points and wallet.':
    '지정한 상품은 {1}원인데 취소 금액은 {2}원입니다. 포인트와 지갑으로는 {3}원까지 더 돌려줄 수 있습니다.',
  'The items come to {number} won, but the cancel is of {number}.': '지정한 상품은 {1}원인데 취소 금액은 {2}원입니다.',
  'The cancel has paid for units of line {number} that are back. Leave {number} won more on that line, borne by its seller.':
    '{1}번 품목에서 반품된 수량이 이 취소로 환불되었습니다. 그 품목에 판매자 부담으로 {2}원을 더 남겨 두세요.',
  'Every unit is back already. Only an amount can return what sellers kept.':
    '모든 수량이 이미 반품되었습니다. 판매자에게 남은 돈은 금액을 입력해 환불하세요.',
  'Line {number} has {number} units left to refund.': '{1}번 품목에서 환불할 수 있는 수량은 {2}개입니다.',
  'Line {number} has {number} won left to refund.': '{1}번 품목에서 환불할 수 있는 금액은 {2}원입니다.',
  'Those units of line {number} are worth {number} won.': '{1}번 품목의 해당 수량은 {2}원어치입니다.',
  'Only {number} won of this order is left to refund.': '이 주문에서 환불할 수 있는 금액은 {1}원뿐입니다.',
  'This sku is unlimited. Put its count before you adjust it.':
    '재고 제한이 없는 상품입니다. 수량을 먼저 등록한 뒤 조정하세요.',
  'Only {number} units are on hand.': '보유 수량이 {1}개뿐입니다.',
  'There is no such payment.': '결제를 찾을 수 없습니다.',
  'There is no such refund or compensation.': '환불이나 보상 취소를 찾을 수 없습니다.',
  'A wallet holds at most {number} won, and this one has room for {number}.':
    '지갑 보유 한도는 {1}원이고, 이 지갑에는 {2}원까지 더 넣을 수 있습니다.',
  'The balance is {number}, so {number} cannot be taken from it.': '잔액이 {1}원이라 {2}원을 차감할 수 없습니다.',
  'The order is {term}.': '주문이 {1} 상태입니다.',
  'No part of this order is paid through a gateway.': '이 주문에는 PG사로 결제하는 금액이 없습니다.',
  'The gateway issued a cash receipt with the payment.': 'PG사가 결제할 때 현금영수증을 이미 발급했습니다.',
  'The order holds no money paid by transfer or virtual account.':
    '이 주문에는 계좌이체나 가상계좌로 결제한 금액이 남아 있지 않습니다.',
  'The gateway did not issue the receipt. {message}': 'PG사가 현금영수증을 발급하지 않았습니다. {1}',
  'The order is {term}, and no gateway has charged for it.': '주문이 {1} 상태이고, PG사로 결제된 금액이 없습니다.',
  'The buyer has got back all but {number} won of this charge already.':
    '이 결제에서 구매자가 아직 돌려받지 않은 금액은 {1}원뿐입니다.',
  'The cancel that holds this loss was reassigned, and that is final.':
    '손실로 기록된 취소에 상품이나 부담 주체가 지정되어 되돌릴 수 없습니다.',
  'This order takes no request now.': '지금은 이 주문의 현금영수증을 신청할 수 없습니다.',
  'This order needs no payment window now.': '지금은 결제창을 열 수 있는 주문이 아닙니다.',
  'This link is wrong or has expired.': '잘못되었거나 만료된 링크입니다.',
  'The buyer may have been charged. Wait for the outcome.':
    '구매자가 이미 결제했을 수 있습니다. 결과가 확인될 때까지 기다리세요.',
  'The deposit came first. Cancel again, under a new key, with a refundAccount.':
    '그사이 입금이 되었습니다. 환불 계좌를 입력해 다시 취소하세요.',
  "The gateway's share is {number} won, but {term} takes no less than {number}.":
    'PG 결제 금액이 {1}원인데, {2}의 최소 결제 금액은 {3}원입니다.',
  'The buyer no longer has the points that this order uses.':
    '이 주문에 쓰기로 한 포인트가 구매자에게 남아 있지 않습니다.',
  "The buyer's wallet no longer holds what this order uses.":
    '이 주문에 쓰기로 한 금액이 구매자의 지갑에 남아 있지 않습니다.',
  "This top-up would take the buyer's wallet past its cap.": '충전하면 구매자의 지갑 보유 한도를 넘습니다.',
  'The shop does not accept this payment.': '상점이 받지 않는 결제입니다.',
  'Too few are left of: {text}': '재고가 부족합니다: {1}',
  "The order's gatewayAmount is {number}, not {number}.": '주문의 PG 결제 금액은 {2}원이 아니라 {1}원입니다.',
  'The gateway has yet to say whether it has charged the buyer.': 'PG사가 아직 결제 여부를 알려 주지 않았습니다.',
  'Operators ended this payment as not charged, but the gateway has charged it. The charge is booked.':
    '운영자가 결제되지 않은 것으로 확정했으나 PG사에서는 결제되었습니다. 결제를 장부에 기록했습니다.',
  'Operators ended this payment as charged, but the gateway shows no such charge. The order stays paid.':
    '운영자가 결제된 것으로 확정했으나 PG사에는 그 결제가 없습니다. 주문은 결제 완료로 남아 있습니다.',
  'Operators ended a refund as made, but the gateway shows no such cancel. The buyer may lack the money.':
    '운영자가 환불된 것으로 확정했으나 PG사에는 그 취소가 없습니다. 구매자가 돈을 받지 못했을 수 있습니다.',
  'The buyer has not paid at the gateway.': '구매자가 PG사에서 결제하지 않았습니다.',
  'The order has another payment.': '이 주문에는 다른 결제가 있습니다.',
  'Another payment of this order is not decided yet.': '이 주문의 다른 결제가 아직 끝나지 않았습니다.',
  'The order has expired.': '만료된 주문입니다.',
  'The gateway knows no such charge.': 'PG사에 그 결제가 없습니다.',
  'The payment key belongs to another order.': '다른 주문의 결제 키입니다.',
  'The virtual account was closed with no deposit in it.': '입금되지 않은 채 가상계좌가 닫혔습니다.',
  'The gateway shows the charge as {term}.': 'PG사에서는 이 결제가 {1} 상태입니다.',
  'The gateway shows {number}, not {number}.': 'PG사의 금액은 {2}원이 아니라 {1}원입니다.',
  'The payment went through {term}.': '{1}에서 이루어진 결제입니다.',
  'The payment is {number} {text}, not {number} KRW.': '결제 금액이 {3}원이 아니라 {1} {2}입니다.',
  "The payment's tax-free amount is {number}, not {number}.": '결제의 면세 금액이 {2}원이 아니라 {1}원입니다.',
  'The payment was canceled at the gateway.': 'PG사에서 취소된 결제입니다.',
  'The order has no such payment.': '이 주문에 그런 결제가 없습니다.',
  'The payment is {term}.': '결제가 {1} 상태입니다.',
  "The gateway's support found no charge.": 'PG사 고객센터가 결제 내역이 없다고 확인했습니다.',
  'The payment kept changing while it was looked up': '조회하는 동안 결제 상태가 계속 바뀌었습니다',
  'The bank took the deposit back.': '은행이 입금을 취소했습니다.',
  'The bank has not bounced this refund, or it has been sent again.': '반송된 환불이 아니거나 이미 재송금되었습니다.',
  'The gateway took the cancel, and then failed it.': 'PG사가 취소를 접수한 뒤 실패로 처리했습니다.',
  'The gateway may still be working on the cancel.': 'PG사가 아직 취소를 처리하고 있을 수 있습니다.',
  'A cancel made at the gateway left too little for this refund.':
    'PG사에서 직접 취소한 금액이 있어, 이 환불에 쓸 잔액이 부족합니다.',
  "A virtual account's deposit can only be returned to a refundAccount. Retry with one.":
    '가상계좌 입금액은 환불 계좌로만 돌려줄 수 있습니다. 계좌를 입력해 다시 시도하세요.',
  'The lookup shows no such cancel.': '조회 결과에 그 취소가 없습니다.',
  "The gateway's support found no such cancel.": 'PG사 고객센터가 취소 내역이 없다고 확인했습니다.',
  'The gateway has sent a bounced refund again, and so has the shop. The buyer may have it twice.':
    '반송된 환불을 PG사와 상점이 각각 재송금했습니다. 구매자가 두 번 받았을 수 있습니다.',
  "A refund's transfer is still pending after three weeks.": '환불 이체가 3주째 끝나지 않았습니다.',
  'A refund of this order has this transfer reference already.':
    '이 주문에 이체 거래번호가 같은 환불이 이미 기록되어 있습니다.',
  'Points and wallet take all of this refund, so it needs no bank transfer.':
    '포인트와 지갑으로만 환불되므로 이체할 금액이 없습니다.',
  "The gateway's cash receipt still counts refund {text}, sent by bank transfer. Lower it in the gateway's console.":
    '직접 이체한 환불 {1}의 금액이 PG사의 현금영수증에 남아 있습니다. PG사 관리자 페이지에서 그만큼 취소하세요.',
  'The order has no such refund or compensation.': '이 주문에 그런 환불이나 보상 취소가 없습니다.',
  'This is no refund in won that the gateway refused and that is still owed.':
    'PG사가 거절해 아직 돌려주지 못한 원화 환불이 아닙니다.',
  "The order's refunds have changed since. Give the amount or the items instead.":
    '그 뒤에 주문의 환불 내역이 바뀌었습니다. 주문에서 금액이나 상품을 입력해 기록하세요.',
  'A carrier cancels a phone payment only within its month. Give a refundAccount, if your contract with the gateway covers later refunds by bank transfer.':
    '휴대폰 결제는 결제한 달에만 취소됩니다. PG사와 익월 환불 계약이 되어 있다면 환불 계좌를 입력하세요.',
  "The gateway's own escrow returns this payment only in full. Register the shipment in the gateway's console, and ask again once the purchase is confirmed there.":
    'PG사 에스크로 결제는 전액만 취소됩니다. PG사 관리자 페이지에 배송 정보를 등록하고, 구매 확정 뒤에 다시 요청하세요.',
  'The gateway returns this payment only in full.': 'PG사가 전액 취소만 받는 결제입니다.',
  "Only a cancel made in the gateway's console can be moved.":
    'PG사 관리자 페이지에서 한 취소에만 상품을 지정할 수 있습니다.',
  'This cancel refunds nothing of the order.': '이 취소는 주문의 환불이 아닙니다.',
  'This cancel is not of a paid purchase, so it has no lines.':
    '결제가 끝난 구매의 취소가 아니어서 지정할 상품이 없습니다.',
  'This cancel has named its units, or the platform has borne it, and that is final.':
    '이미 수량이 지정되었거나 플랫폼이 부담한 취소라 바꿀 수 없습니다.',
  'The gateway has yet to answer a refund of this order.': '이 주문의 다른 환불이 PG사의 응답을 기다리고 있습니다.',
  'The payment is disputed. Close the dispute first.': '이의 제기가 진행 중인 결제입니다. 이의 제기를 먼저 종결하세요.',
  'Only {number} won of this top-up is unspent and can be refunded.':
    '이 충전액 중 쓰지 않아 환불할 수 있는 금액은 {1}원뿐입니다.',
  'The gateway refused the refund, and nothing was returned. {message}':
    'PG사가 환불을 거절해 아무것도 환불되지 않았습니다. {1}',
  'The refund is not in doubt, or the gateway shows otherwise.':
    '확인이 필요한 환불이 아니거나, PG사의 기록과 다릅니다.',
  'The gateway would refuse this refund. {message}': 'PG사가 받지 않는 환불입니다. {1}',
  'The buyer has got back {number} won more than they paid. Ask them to return it.':
    '구매자가 결제한 것보다 {1}원을 더 돌려받았습니다. 반환을 요청하세요.',
  'The gateway has made a refund that operators ended as not made. Check that it was not paid again.':
    '운영자가 취소되지 않은 것으로 확정한 환불을 PG사가 처리했습니다. 이중으로 지급되지 않았는지 확인하세요.',
  'The gateway canceled after the shop had refunded by bank transfer. Check that both were meant.':
    '상점이 직접 이체로 환불한 뒤에 PG사에서도 취소되었습니다. 둘 다 의도한 것인지 확인하세요.',
  'This cancel fits no dispute and nothing that operators booked, so it is booked as a further refund.':
    '이의 제기나 운영자의 기록과 맞지 않는 취소여서 추가 환불로 기록했습니다.',
  'The payment could not be looked up. Send this again.': '결제를 조회하지 못했습니다. 다시 보내세요.',
  'No cash receipt was requested for this order.': '이 주문에는 현금영수증 신청이 없습니다.',
  'This order has a cash receipt, or one is being issued.': '현금영수증이 이미 발급되었거나 발급 중입니다.',
  'Only money paid by transfer or virtual account gets a receipt.':
    '현금영수증은 계좌이체나 가상계좌로 결제한 금액에만 발급됩니다.',
  'The gateway may still be working on an earlier request.': 'PG사가 아직 이전 요청을 처리하고 있을 수 있습니다.',
  'This receipt is {term}, so there is nothing to retry.': '현금영수증이 {1} 상태라 재시도할 것이 없습니다.',
  'To be sent again when the banks open. {text}: {message}': '은행 점검이 끝나면 다시 보냅니다. {2} ({1})',
  'There is no such card.': '등록된 카드를 찾을 수 없습니다.',
  'There is no such setup.': '카드 등록 요청을 찾을 수 없습니다.',
  'This setup has registered another card.': '이 요청으로는 이미 다른 카드가 등록되었습니다.',
  'This setup is still registering another card.': '이 요청으로 다른 카드를 등록하고 있습니다.',
  'This setup has expired.': '만료된 카드 등록 요청입니다.',
  'The gateway has yet to say whether it registered the card. Send this again.':
    'PG사가 아직 카드 등록 여부를 알려 주지 않았습니다. 다시 시도하세요.',
};
