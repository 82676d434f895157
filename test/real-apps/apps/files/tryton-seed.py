# Fills Tryton's database with a company, its accounts, a product, and one record for each goal that changes one.
from decimal import Decimal

from proteus import Model, config

config.set_trytond('sqlite:///books', config_file='trytond.conf')

from trytond.modules.account.tests.tools import create_chart, create_fiscalyear, get_accounts
from trytond.modules.account_invoice.tests.tools import set_fiscalyear_invoice_sequences
from trytond.modules.company.tests.tools import create_company, get_company


def create(model, **values):
    record = Model.get(model)(**values)
    record.save()
    return record


def with_one_line(model, party, **values):
    record = Model.get(model)(**values)
    record.party = create('party.party', name=party)
    line = record.lines.new()
    line.product = survey
    line.quantity = 1
    line.unit_price = Decimal(200)
    record.save()
    return record


def service(name, price):
    template = create('product.template', name=name, type='service', default_uom=unit, salable=True,
                      list_price=Decimal(price), account_category=category)
    return template.products[0]


create_company()
company = get_company()
set_fiscalyear_invoice_sequences(create_fiscalyear(company)).click('create_period')
create_chart(company)
accounts = get_accounts(company)

[cash] = Model.get('account.journal').find([('type', '=', 'cash')])
create('account.invoice.payment.method', name='Cash', journal=cash,
       credit_account=accounts['cash'], debit_account=accounts['cash'])
[unit] = Model.get('product.uom').find([('name', '=', 'Unit')])
category = create('product.category', name='Services', accounting=True, account_revenue=accounts['revenue'])
service('Consulting day', 450)
survey = service('Site survey', 200)

create('party.party', name='Acme')
with_one_line('sale.sale', 'Globex')
with_one_line('account.invoice', 'Initech', type='out')
with_one_line('account.invoice', 'Umbrella', type='out').click('post')

# Otherwise the first sign-in opens the configuration wizard.
for item in Model.get('ir.module.config_wizard.item').find([]):
    item.state = 'done'
    item.save()
